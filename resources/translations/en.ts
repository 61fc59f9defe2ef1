<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en" sourcelanguage="en">
<context>
    <name>ClosingScreen</name>
    <message>
        <source>Done</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%n page(s) saved.</source>
        <translation>
            <numerusform>%n page saved.</numerusform>
            <numerusform>%n pages saved.</numerusform>
        </translation>
    </message>
    <message>
        <source>Your signature is saved.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your copy has gone to the printer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your wish for a copy is noted. Please ask at the desk.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no connection just now. It will be sent as soon as there is.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Thank you</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing has been signed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No pages were sent.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Please ask at the desk.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Any pages that were scanned are kept at this station.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This is no longer needed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>That’s fine</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You can sign on paper</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>We have noted that you need help</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The time ran out</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The document cannot be signed here</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sorry, that did not work</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>FeedingScreen</name>
    <message>
        <source>Scanning…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stop</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%n sheet(s) scanned</source>
        <translation>
            <numerusform>%n sheet scanned</numerusform>
            <numerusform>%n sheets scanned</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>FinishingScreen</name>
    <message>
        <source>Finishing the pages…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You can take the paper now.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Header</name>
    <message>
        <source>Language and display</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Staff</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count} more waiting</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>IdleScreen</name>
    <message>
        <source>Welcome</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When there is something to sign or scan, it appears here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Connected</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No connection</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Access refused: tell staff</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A result needs staff</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saved, waiting to be sent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Scanner ready</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No scanner</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Looking for the scanner…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>LoadPaperScreen</name>
    <message>
        <source>Put the page on the glass</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Face down, in the corner. Close the lid.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Put the pages in the feeder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Take out staples and clips first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Both sides are scanned.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Scanning starts by itself.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%n page(s) so far.</source>
        <translation>
            <numerusform>%n page so far.</numerusform>
            <numerusform>%n pages so far.</numerusform>
        </translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use the feeder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use the glass</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>See the pages</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not me</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Scan</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>NameKeyboard</name>
    <message>
        <source>Type your full name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shift</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Other letters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Space</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>OptionsScreen</name>
    <message>
        <source>Large text</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>High contrast</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Language</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Display</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Done</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>PageGrid</name>
    <message>
        <source>Scanned pages</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Blank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Removed</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>PageZoom</name>
    <message>
        <source>The page, enlarged</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>PinScreen</name>
    <message>
        <source>An administrator sets one with this command.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No staff PIN is set</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Back</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Staff PIN</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Too many tries. Wait %n second(s).</source>
        <translation>
            <numerusform>Too many tries. Wait %n second.</numerusform>
            <numerusform>Too many tries. Wait %n seconds.</numerusform>
        </translation>
    </message>
    <message>
        <source>That PIN is wrong.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unlock</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>PreviewScreen</name>
    <message>
        <source>Back</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ProblemScreen</name>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>See the pages</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Carry on</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Put all the sheets in the feeder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Put sheet {number} and all that follow it back in the feeder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%n sheet(s) saved.</source>
        <translation>
            <numerusform>%n sheet saved.</numerusform>
            <numerusform>%n sheets saved.</numerusform>
        </translation>
    </message>
    <message>
        <source>The scanner is not there</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check its cable and switch it on.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The feeder is empty</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Push the pages in until the scanner grips.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open the scanner, take the paper out gently and close it again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The paper is stuck</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The scanner is open</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Close its cover until it clicks.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The scanner is busy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Wait until its other job has ended.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All the pages are blank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Turn the paper over and put it in again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{pages} of {expected} pages are here. Put in the rest, or carry on without them.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Some pages are missing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Some backs are missing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Two sheets may have gone in together.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The scan was interrupted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The station has started again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The scan is stopped</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Take out any sheet that is half way in.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The scanner has a problem</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Switch it off and on again.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ReadingScreen</name>
    <message>
        <source>Decline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Where do I sign?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Continue</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The document</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Page {page} of {total}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Smaller</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Larger</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Previous page</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next page</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ReviewScreen</name>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add pages</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Restore</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Later</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Undo</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rotate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check the pages</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Send %n page(s)</source>
        <translation>
            <numerusform>Send %n page</numerusform>
            <numerusform>Send %n pages</numerusform>
        </translation>
    </message>
    <message>
        <source>Pages expected: {expected}. Here: {pages}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This is the most that one scan can hold. Scan any other sheets separately.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fronts and backs do not match. Check the order.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The scan was interrupted. Check that every page is here, once.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>SigningScreen</name>
    <message>
        <source>Signature pad</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Back</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Decline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Undo</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clear</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Type instead</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By choosing “Agree and sign”, I agree to sign this document electronically.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Consent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>I’d like a copy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use this name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Agree and sign</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your typed signature</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sign with your finger or a pen</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Please sign in the box first</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A little more, please: sign as on paper</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>StaffScreen</name>
    <message>
        <source>Waiting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Recent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not sent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Station</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lock</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Test scan</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Touch test</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Leave the kiosk</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>View</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Send again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Signature</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Scan</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>not reported yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>reported</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>refused</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>not delivered yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>delivered</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>StaffVisits</name>
    <message>
        <source>It is being sent again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saved as {file}</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>TimeOutScreen</name>
    <message>
        <source>Are you still there?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>I’m still here</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>This closes in %n second(s). Touch the screen to carry on.</source>
        <translation>
            <numerusform>This closes in %n second. Touch the screen to carry on.</numerusform>
            <numerusform>This closes in %n seconds. Touch the screen to carry on.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>TouchTestScreen</name>
    <message>
        <source>Touch test</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Draw into each corner. The ink should stay under your finger.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clear</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Back</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>TurnOverScreen</name>
    <message>
        <source>Turn it over</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lay the other side on the glass.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keep the order and put it in the feeder, so that the back of the last sheet goes first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Turn the whole stack over</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No backs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Scan the backs</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>UnconfiguredScreen</name>
    <message>
        <source>This station is not set up yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An administrator runs this command. The station then starts by itself.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>WelcomeScreen</name>
    <message>
        <source>Hello, {name}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hello</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is a document for you to read and sign.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>We need your signature.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Decline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not me</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Begin</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>WhyScreen</name>
    <message>
        <source>Back</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Would you rather not sign here?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing has been signed.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sign on paper</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Don’t sign</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel this scan?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No pages will be sent.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel the scan</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ask for help</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>WorkingScreen</name>
    <message>
        <source>Saving…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>One moment…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
</TS>
