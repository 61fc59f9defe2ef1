<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ar" sourcelanguage="en">
<context>
    <name>ClosingScreen</name>
    <message>
        <source>Done</source>
        <translation>تم</translation>
    </message>
    <message numerus="yes">
        <source>%n page(s) saved.</source>
        <translation>
            <numerusform>لم تُحفظ أي صفحة.</numerusform>
            <numerusform>حُفظت صفحة واحدة.</numerusform>
            <numerusform>حُفظت صفحتان.</numerusform>
            <numerusform>حُفظت %n صفحات.</numerusform>
            <numerusform>حُفظت %n صفحة.</numerusform>
            <numerusform>حُفظت %n صفحة.</numerusform>
        </translation>
    </message>
    <message>
        <source>Your signature is saved.</source>
        <translation>تم حفظ توقيعك.</translation>
    </message>
    <message>
        <source>Your copy has gone to the printer.</source>
        <translation>أُرسلت نسختك إلى الطابعة.</translation>
    </message>
    <message>
        <source>Your wish for a copy is noted. Please ask at the desk.</source>
        <translation>سجّلنا طلبك لنسخة. يُرجى مراجعة مكتب الاستقبال.</translation>
    </message>
    <message>
        <source>There is no connection just now. It will be sent as soon as there is.</source>
        <translation>لا يوجد اتصال الآن. سيتم الإرسال فور عودته.</translation>
    </message>
    <message>
        <source>Thank you</source>
        <translation>شكرًا لك</translation>
    </message>
    <message>
        <source>Nothing has been signed.</source>
        <translation>لم يُوقَّع أي شيء.</translation>
    </message>
    <message>
        <source>No pages were sent.</source>
        <translation>لم تُرسَل أي صفحة.</translation>
    </message>
    <message>
        <source>Please ask at the desk.</source>
        <translation>يُرجى مراجعة مكتب الاستقبال.</translation>
    </message>
    <message>
        <source>Any pages that were scanned are kept at this station.</source>
        <translation>تبقى الصفحات الممسوحة محفوظة في هذا الجهاز.</translation>
    </message>
    <message>
        <source>This is no longer needed</source>
        <translation>لم يعد هذا مطلوبًا</translation>
    </message>
    <message>
        <source>That’s fine</source>
        <translation>لا بأس</translation>
    </message>
    <message>
        <source>You can sign on paper</source>
        <translation>يمكنك التوقيع على الورق</translation>
    </message>
    <message>
        <source>We have noted that you need help</source>
        <translation>سجّلنا طلبك للمساعدة</translation>
    </message>
    <message>
        <source>The time ran out</source>
        <translation>انتهى الوقت</translation>
    </message>
    <message>
        <source>The document cannot be signed here</source>
        <translation>لا يمكن توقيع المستند هنا</translation>
    </message>
    <message>
        <source>Sorry, that did not work</source>
        <translation>عذرًا، لم تنجح العملية</translation>
    </message>
</context>
<context>
    <name>FeedingScreen</name>
    <message>
        <source>Scanning…</source>
        <translation>جارٍ المسح…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>إيقاف</translation>
    </message>
    <message numerus="yes">
        <source>%n sheet(s) scanned</source>
        <translation>
            <numerusform>لم تُمسح أي ورقة</numerusform>
            <numerusform>مُسحت ورقة واحدة</numerusform>
            <numerusform>مُسحت ورقتان</numerusform>
            <numerusform>مُسحت %n أوراق</numerusform>
            <numerusform>مُسحت %n ورقة</numerusform>
            <numerusform>مُسحت %n ورقة</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>FinishingScreen</name>
    <message>
        <source>Finishing the pages…</source>
        <translation>جارٍ تجهيز الصفحات…</translation>
    </message>
    <message>
        <source>You can take the paper now.</source>
        <translation>يمكنك أخذ الأوراق الآن.</translation>
    </message>
</context>
<context>
    <name>Header</name>
    <message>
        <source>Language and display</source>
        <translation>اللغة والعرض</translation>
    </message>
    <message>
        <source>Staff</source>
        <translation>الموظفون</translation>
    </message>
    <message>
        <source>{count} more waiting</source>
        <translation>في الانتظار: {count}</translation>
    </message>
</context>
<context>
    <name>IdleScreen</name>
    <message>
        <source>Welcome</source>
        <translation>أهلًا وسهلًا</translation>
    </message>
    <message>
        <source>When there is something to sign or scan, it appears here.</source>
        <translation>عند وجود ما يلزم توقيعه أو مسحه، سيظهر هنا.</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>جارٍ الاتصال…</translation>
    </message>
    <message>
        <source>Connected</source>
        <translation>متصل</translation>
    </message>
    <message>
        <source>No connection</source>
        <translation>لا يوجد اتصال</translation>
    </message>
    <message>
        <source>Access refused: tell staff</source>
        <translation>رُفض الوصول: أبلغ الموظفين</translation>
    </message>
    <message>
        <source>A result needs staff</source>
        <translation>نتيجة تحتاج إلى موظف</translation>
    </message>
    <message>
        <source>Saved, waiting to be sent</source>
        <translation>محفوظ، بانتظار الإرسال</translation>
    </message>
    <message>
        <source>Scanner ready</source>
        <translation>الماسح جاهز</translation>
    </message>
    <message>
        <source>No scanner</source>
        <translation>لا يوجد ماسح</translation>
    </message>
    <message>
        <source>Looking for the scanner…</source>
        <translation>جارٍ البحث عن الماسح…</translation>
    </message>
</context>
<context>
    <name>LoadPaperScreen</name>
    <message>
        <source>Put the page on the glass</source>
        <translation>ضع الصفحة على الزجاج</translation>
    </message>
    <message>
        <source>Face down, in the corner. Close the lid.</source>
        <translation>وجهها إلى الأسفل، عند الزاوية. ثم أغلق الغطاء.</translation>
    </message>
    <message>
        <source>Put the pages in the feeder</source>
        <translation>ضع الصفحات في درج التغذية</translation>
    </message>
    <message>
        <source>Take out staples and clips first.</source>
        <translation>أزل الدبابيس والمشابك أولًا.</translation>
    </message>
    <message>
        <source>Both sides are scanned.</source>
        <translation>يُمسح الوجهان.</translation>
    </message>
    <message>
        <source>Scanning starts by itself.</source>
        <translation>يبدأ المسح تلقائيًا.</translation>
    </message>
    <message numerus="yes">
        <source>%n page(s) so far.</source>
        <translation>
            <numerusform>لا صفحات حتى الآن.</numerusform>
            <numerusform>صفحة واحدة حتى الآن.</numerusform>
            <numerusform>صفحتان حتى الآن.</numerusform>
            <numerusform>%n صفحات حتى الآن.</numerusform>
            <numerusform>%n صفحة حتى الآن.</numerusform>
            <numerusform>%n صفحة حتى الآن.</numerusform>
        </translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>إلغاء</translation>
    </message>
    <message>
        <source>Use the feeder</source>
        <translation>استخدام الدرج</translation>
    </message>
    <message>
        <source>Use the glass</source>
        <translation>استخدام الزجاج</translation>
    </message>
    <message>
        <source>See the pages</source>
        <translation>عرض الصفحات</translation>
    </message>
    <message>
        <source>Not me</source>
        <translation>لست المقصود</translation>
    </message>
    <message>
        <source>Scan</source>
        <translation>مسح ضوئي</translation>
    </message>
</context>
<context>
    <name>NameKeyboard</name>
    <message>
        <source>Type your full name</source>
        <translation>اكتب اسمك الكامل</translation>
    </message>
    <message>
        <source>Shift</source>
        <translation>تبديل حالة الأحرف</translation>
    </message>
    <message>
        <source>Other letters</source>
        <translation>أحرف أخرى</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>مسافة</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>حذف</translation>
    </message>
</context>
<context>
    <name>OptionsScreen</name>
    <message>
        <source>Large text</source>
        <translation>نص كبير</translation>
    </message>
    <message>
        <source>High contrast</source>
        <translation>تباين عالٍ</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>اللغة</translation>
    </message>
    <message>
        <source>Display</source>
        <translation>العرض</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>تم</translation>
    </message>
</context>
<context>
    <name>PageGrid</name>
    <message>
        <source>Scanned pages</source>
        <translation>الصفحات الممسوحة</translation>
    </message>
    <message>
        <source>Blank</source>
        <translation>فارغة</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>مُزالة</translation>
    </message>
</context>
<context>
    <name>PageZoom</name>
    <message>
        <source>The page, enlarged</source>
        <translation>الصفحة مكبّرة</translation>
    </message>
</context>
<context>
    <name>PinScreen</name>
    <message>
        <source>An administrator sets one with this command.</source>
        <translation>يعيّنه المسؤول بهذا الأمر.</translation>
    </message>
    <message>
        <source>No staff PIN is set</source>
        <translation>لم يُعيَّن رمز للموظفين</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>رجوع</translation>
    </message>
    <message>
        <source>Staff PIN</source>
        <translation>رمز الموظفين</translation>
    </message>
    <message numerus="yes">
        <source>Too many tries. Wait %n second(s).</source>
        <translation>
            <numerusform>محاولات كثيرة. انتظر لحظة.</numerusform>
            <numerusform>محاولات كثيرة. انتظر ثانية واحدة.</numerusform>
            <numerusform>محاولات كثيرة. انتظر ثانيتين.</numerusform>
            <numerusform>محاولات كثيرة. انتظر %n ثوانٍ.</numerusform>
            <numerusform>محاولات كثيرة. انتظر %n ثانية.</numerusform>
            <numerusform>محاولات كثيرة. انتظر %n ثانية.</numerusform>
        </translation>
    </message>
    <message>
        <source>That PIN is wrong.</source>
        <translation>الرمز غير صحيح.</translation>
    </message>
    <message>
        <source>Unlock</source>
        <translation>فتح القفل</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>حذف</translation>
    </message>
</context>
<context>
    <name>PreviewScreen</name>
    <message>
        <source>Back</source>
        <translation>رجوع</translation>
    </message>
</context>
<context>
    <name>ProblemScreen</name>
    <message>
        <source>Cancel</source>
        <translation>إلغاء</translation>
    </message>
    <message>
        <source>See the pages</source>
        <translation>عرض الصفحات</translation>
    </message>
    <message>
        <source>Carry on</source>
        <translation>متابعة</translation>
    </message>
    <message>
        <source>Put all the sheets in the feeder.</source>
        <translation>ضع كل الأوراق في درج التغذية.</translation>
    </message>
    <message>
        <source>Put sheet {number} and all that follow it back in the feeder.</source>
        <translation>أعد الورقة رقم {number} وكل ما بعدها إلى درج التغذية.</translation>
    </message>
    <message numerus="yes">
        <source>%n sheet(s) saved.</source>
        <translation>
            <numerusform>لم تُحفظ أي ورقة.</numerusform>
            <numerusform>حُفظت ورقة واحدة.</numerusform>
            <numerusform>حُفظت ورقتان.</numerusform>
            <numerusform>حُفظت %n أوراق.</numerusform>
            <numerusform>حُفظت %n ورقة.</numerusform>
            <numerusform>حُفظت %n ورقة.</numerusform>
        </translation>
    </message>
    <message>
        <source>The scanner is not there</source>
        <translation>تعذّر العثور على الماسح</translation>
    </message>
    <message>
        <source>Check its cable and switch it on.</source>
        <translation>تحقّق من الكابل ثم شغّل الماسح.</translation>
    </message>
    <message>
        <source>The feeder is empty</source>
        <translation>درج التغذية فارغ</translation>
    </message>
    <message>
        <source>Push the pages in until the scanner grips.</source>
        <translation>ادفع الصفحات حتى يمسكها الماسح.</translation>
    </message>
    <message>
        <source>Open the scanner, take the paper out gently and close it again.</source>
        <translation>افتح الماسح وأخرج الورق برفق ثم أغلقه.</translation>
    </message>
    <message>
        <source>The paper is stuck</source>
        <translation>الورق عالق</translation>
    </message>
    <message>
        <source>The scanner is open</source>
        <translation>الماسح مفتوح</translation>
    </message>
    <message>
        <source>Close its cover until it clicks.</source>
        <translation>أغلق الغطاء حتى تسمع نقرة.</translation>
    </message>
    <message>
        <source>The scanner is busy</source>
        <translation>الماسح مشغول</translation>
    </message>
    <message>
        <source>Wait until its other job has ended.</source>
        <translation>انتظر حتى تنتهي مهمته الأخرى.</translation>
    </message>
    <message>
        <source>All the pages are blank</source>
        <translation>كل الصفحات فارغة</translation>
    </message>
    <message>
        <source>Turn the paper over and put it in again.</source>
        <translation>اقلب الورق وضعه من جديد.</translation>
    </message>
    <message>
        <source>{pages} of {expected} pages are here. Put in the rest, or carry on without them.</source>
        <translation>الصفحات الممسوحة: {pages} من {expected}. ضع الباقي أو تابع من دونه.</translation>
    </message>
    <message>
        <source>Some pages are missing</source>
        <translation>بعض الصفحات ناقصة</translation>
    </message>
    <message>
        <source>Some backs are missing</source>
        <translation>بعض الأوجه الخلفية ناقصة</translation>
    </message>
    <message>
        <source>Two sheets may have gone in together.</source>
        <translation>ربما دخلت ورقتان معًا.</translation>
    </message>
    <message>
        <source>The scan was interrupted</source>
        <translation>انقطع المسح</translation>
    </message>
    <message>
        <source>The station has started again.</source>
        <translation>أُعيد تشغيل الجهاز.</translation>
    </message>
    <message>
        <source>The scan is stopped</source>
        <translation>المسح متوقف</translation>
    </message>
    <message>
        <source>Take out any sheet that is half way in.</source>
        <translation>أخرج أي ورقة لم تدخل بالكامل.</translation>
    </message>
    <message>
        <source>The scanner has a problem</source>
        <translation>توجد مشكلة في الماسح</translation>
    </message>
    <message>
        <source>Switch it off and on again.</source>
        <translation>أطفئه ثم شغّله من جديد.</translation>
    </message>
</context>
<context>
    <name>ReadingScreen</name>
    <message>
        <source>Decline</source>
        <translation>رفض</translation>
    </message>
    <message>
        <source>Where do I sign?</source>
        <translation>أين أوقّع؟</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>متابعة</translation>
    </message>
    <message>
        <source>The document</source>
        <translation>المستند</translation>
    </message>
    <message>
        <source>Page {page} of {total}</source>
        <translation>الصفحة {page} من {total}</translation>
    </message>
    <message>
        <source>Smaller</source>
        <translation>تصغير</translation>
    </message>
    <message>
        <source>Larger</source>
        <translation>تكبير</translation>
    </message>
    <message>
        <source>Previous page</source>
        <translation>الصفحة السابقة</translation>
    </message>
    <message>
        <source>Next page</source>
        <translation>الصفحة التالية</translation>
    </message>
</context>
<context>
    <name>ReviewScreen</name>
    <message>
        <source>Cancel</source>
        <translation>إلغاء</translation>
    </message>
    <message>
        <source>Add pages</source>
        <translation>إضافة صفحات</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>تكبير</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>إزالة</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>استعادة</translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation>تقديم</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>تأخير</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>تراجع</translation>
    </message>
    <message>
        <source>Rotate</source>
        <translation>تدوير</translation>
    </message>
    <message>
        <source>Check the pages</source>
        <translation>راجع الصفحات</translation>
    </message>
    <message numerus="yes">
        <source>Send %n page(s)</source>
        <translation>
            <numerusform>لا صفحات للإرسال</numerusform>
            <numerusform>إرسال صفحة واحدة</numerusform>
            <numerusform>إرسال صفحتين</numerusform>
            <numerusform>إرسال %n صفحات</numerusform>
            <numerusform>إرسال %n صفحة</numerusform>
            <numerusform>إرسال %n صفحة</numerusform>
        </translation>
    </message>
    <message>
        <source>Pages expected: {expected}. Here: {pages}.</source>
        <translation>الصفحات المتوقعة: {expected}. الموجودة: {pages}.</translation>
    </message>
    <message>
        <source>This is the most that one scan can hold. Scan any other sheets separately.</source>
        <translation>هذا أقصى ما يتسع له المسح الواحد. امسح بقية الأوراق على حدة.</translation>
    </message>
    <message>
        <source>Fronts and backs do not match. Check the order.</source>
        <translation>الأوجه الأمامية والخلفية غير متطابقة. تحقّق من الترتيب.</translation>
    </message>
    <message>
        <source>The scan was interrupted. Check that every page is here, once.</source>
        <translation>انقطع المسح. تأكّد من وجود كل صفحة مرة واحدة فقط.</translation>
    </message>
</context>
<context>
    <name>SigningScreen</name>
    <message>
        <source>Signature pad</source>
        <translation>لوحة التوقيع</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>رجوع</translation>
    </message>
    <message>
        <source>Decline</source>
        <translation>رفض</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>تراجع</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>محو</translation>
    </message>
    <message>
        <source>Type instead</source>
        <translation>لوحة المفاتيح</translation>
    </message>
    <message>
        <source>By choosing “Agree and sign”, I agree to sign this document electronically.</source>
        <translation>باختيار «أوافق وأوقّع»، أوافق على توقيع هذا المستند إلكترونيًا.</translation>
    </message>
    <message>
        <source>Consent</source>
        <translation>الموافقة</translation>
    </message>
    <message>
        <source>I’d like a copy</source>
        <translation>أريد نسخة</translation>
    </message>
    <message>
        <source>Use this name</source>
        <translation>استخدام هذا الاسم</translation>
    </message>
    <message>
        <source>Agree and sign</source>
        <translation>أوافق وأوقّع</translation>
    </message>
    <message>
        <source>Your typed signature</source>
        <translation>توقيعك المكتوب</translation>
    </message>
    <message>
        <source>Sign with your finger or a pen</source>
        <translation>وقّع بإصبعك أو بالقلم</translation>
    </message>
    <message>
        <source>Please sign in the box first</source>
        <translation>يُرجى التوقيع في المربع أولًا</translation>
    </message>
    <message>
        <source>A little more, please: sign as on paper</source>
        <translation>أكمل من فضلك: وقّع كما على الورق</translation>
    </message>
</context>
<context>
    <name>StaffScreen</name>
    <message>
        <source>Waiting</source>
        <translation>في الانتظار</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>الأحدث</translation>
    </message>
    <message>
        <source>Not sent</source>
        <translation>لم تُرسَل</translation>
    </message>
    <message>
        <source>Station</source>
        <translation>الجهاز</translation>
    </message>
    <message>
        <source>Lock</source>
        <translation>قفل</translation>
    </message>
    <message>
        <source>Test scan</source>
        <translation>مسح تجريبي</translation>
    </message>
    <message>
        <source>Touch test</source>
        <translation>اختبار اللمس</translation>
    </message>
    <message>
        <source>Leave the kiosk</source>
        <translation>الخروج من الكشك</translation>
    </message>
    <message>
        <source>Nothing here.</source>
        <translation>لا يوجد شيء هنا.</translation>
    </message>
    <message>
        <source>View</source>
        <translation>عرض</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>تصدير</translation>
    </message>
    <message>
        <source>Send again</source>
        <translation>إعادة الإرسال</translation>
    </message>
    <message>
        <source>Signature</source>
        <translation>توقيع</translation>
    </message>
    <message>
        <source>Scan</source>
        <translation>مسح ضوئي</translation>
    </message>
    <message>
        <source>not reported yet</source>
        <translation>لم يُبلَّغ بعد</translation>
    </message>
    <message>
        <source>reported</source>
        <translation>تم الإبلاغ</translation>
    </message>
    <message>
        <source>refused</source>
        <translation>مرفوض</translation>
    </message>
    <message>
        <source>not delivered yet</source>
        <translation>لم يُسلَّم بعد</translation>
    </message>
    <message>
        <source>delivered</source>
        <translation>تم التسليم</translation>
    </message>
</context>
<context>
    <name>StaffVisits</name>
    <message>
        <source>It is being sent again.</source>
        <translation>جارٍ الإرسال من جديد.</translation>
    </message>
    <message>
        <source>Saved as {file}</source>
        <translation>حُفظ باسم {file}</translation>
    </message>
</context>
<context>
    <name>TimeOutScreen</name>
    <message>
        <source>Are you still there?</source>
        <translation>هل ما زلت هنا؟</translation>
    </message>
    <message>
        <source>I’m still here</source>
        <translation>ما زلت هنا</translation>
    </message>
    <message numerus="yes">
        <source>This closes in %n second(s). Touch the screen to carry on.</source>
        <translation>
            <numerusform>ستُغلق الشاشة الآن. المسها للمتابعة.</numerusform>
            <numerusform>ستُغلق الشاشة بعد ثانية واحدة. المسها للمتابعة.</numerusform>
            <numerusform>ستُغلق الشاشة بعد ثانيتين. المسها للمتابعة.</numerusform>
            <numerusform>ستُغلق الشاشة بعد %n ثوانٍ. المسها للمتابعة.</numerusform>
            <numerusform>ستُغلق الشاشة بعد %n ثانية. المسها للمتابعة.</numerusform>
            <numerusform>ستُغلق الشاشة بعد %n ثانية. المسها للمتابعة.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>TouchTestScreen</name>
    <message>
        <source>Touch test</source>
        <translation>اختبار اللمس</translation>
    </message>
    <message>
        <source>Draw into each corner. The ink should stay under your finger.</source>
        <translation>ارسم حتى كل زاوية. يجب أن يبقى الخط تحت إصبعك.</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>محو</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>رجوع</translation>
    </message>
</context>
<context>
    <name>TurnOverScreen</name>
    <message>
        <source>Turn it over</source>
        <translation>اقلب الورقة</translation>
    </message>
    <message>
        <source>Lay the other side on the glass.</source>
        <translation>ضع الوجه الآخر على الزجاج.</translation>
    </message>
    <message>
        <source>Keep the order and put it in the feeder, so that the back of the last sheet goes first.</source>
        <translation>حافظ على الترتيب وضعها في درج التغذية بحيث يدخل ظهر الورقة الأخيرة أولًا.</translation>
    </message>
    <message>
        <source>Turn the whole stack over</source>
        <translation>اقلب الرزمة كلها</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>إلغاء</translation>
    </message>
    <message>
        <source>No backs</source>
        <translation>بلا أوجه خلفية</translation>
    </message>
    <message>
        <source>Scan the backs</source>
        <translation>مسح الأوجه الخلفية</translation>
    </message>
</context>
<context>
    <name>UnconfiguredScreen</name>
    <message>
        <source>This station is not set up yet</source>
        <translation>لم يتم إعداد هذا الجهاز بعد</translation>
    </message>
    <message>
        <source>An administrator runs this command. The station then starts by itself.</source>
        <translation>ينفّذ المسؤول هذا الأمر، ثم يبدأ الجهاز العمل تلقائيًا.</translation>
    </message>
</context>
<context>
    <name>WelcomeScreen</name>
    <message>
        <source>Hello, {name}</source>
        <translation>مرحبًا، {name}</translation>
    </message>
    <message>
        <source>Hello</source>
        <translation>مرحبًا</translation>
    </message>
    <message>
        <source>There is a document for you to read and sign.</source>
        <translation>لديك مستند لقراءته وتوقيعه.</translation>
    </message>
    <message>
        <source>We need your signature.</source>
        <translation>نحتاج إلى توقيعك.</translation>
    </message>
    <message>
        <source>Decline</source>
        <translation>رفض</translation>
    </message>
    <message>
        <source>Not me</source>
        <translation>لست المقصود</translation>
    </message>
    <message>
        <source>Begin</source>
        <translation>ابدأ</translation>
    </message>
</context>
<context>
    <name>WhyScreen</name>
    <message>
        <source>Back</source>
        <translation>رجوع</translation>
    </message>
    <message>
        <source>Would you rather not sign here?</source>
        <translation>هل تفضّل عدم التوقيع هنا؟</translation>
    </message>
    <message>
        <source>Nothing has been signed.</source>
        <translation>لم يُوقَّع أي شيء.</translation>
    </message>
    <message>
        <source>Sign on paper</source>
        <translation>التوقيع على الورق</translation>
    </message>
    <message>
        <source>Don’t sign</source>
        <translation>لن أوقّع</translation>
    </message>
    <message>
        <source>Cancel this scan?</source>
        <translation>هل تريد إلغاء هذا المسح؟</translation>
    </message>
    <message>
        <source>No pages will be sent.</source>
        <translation>لن تُرسَل أي صفحة.</translation>
    </message>
    <message>
        <source>Cancel the scan</source>
        <translation>إلغاء المسح</translation>
    </message>
    <message>
        <source>Ask for help</source>
        <translation>طلب المساعدة</translation>
    </message>
</context>
<context>
    <name>WorkingScreen</name>
    <message>
        <source>Saving…</source>
        <translation>جارٍ الحفظ…</translation>
    </message>
    <message>
        <source>One moment…</source>
        <translation>لحظة من فضلك…</translation>
    </message>
</context>
</TS>
