<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de" sourcelanguage="en">
<context>
    <name>ClosingScreen</name>
    <message>
        <source>Done</source>
        <translation>Fertig</translation>
    </message>
    <message numerus="yes">
        <source>%n page(s) saved.</source>
        <translation>
            <numerusform>%n Seite gespeichert.</numerusform>
            <numerusform>%n Seiten gespeichert.</numerusform>
        </translation>
    </message>
    <message>
        <source>Your signature is saved.</source>
        <translation>Ihre Unterschrift ist gespeichert.</translation>
    </message>
    <message>
        <source>Your copy has gone to the printer.</source>
        <translation>Ihre Kopie wurde an den Drucker gesendet.</translation>
    </message>
    <message>
        <source>Your wish for a copy is noted. Please ask at the desk.</source>
        <translation>Ihr Wunsch nach einer Kopie ist vermerkt. Bitte fragen Sie am Empfang.</translation>
    </message>
    <message>
        <source>There is no connection just now. It will be sent as soon as there is.</source>
        <translation>Gerade besteht keine Verbindung. Gesendet wird, sobald sie wieder da ist.</translation>
    </message>
    <message>
        <source>Thank you</source>
        <translation>Vielen Dank</translation>
    </message>
    <message>
        <source>Nothing has been signed.</source>
        <translation>Es wurde nichts unterschrieben.</translation>
    </message>
    <message>
        <source>No pages were sent.</source>
        <translation>Es wurden keine Seiten gesendet.</translation>
    </message>
    <message>
        <source>Please ask at the desk.</source>
        <translation>Bitte wenden Sie sich an den Empfang.</translation>
    </message>
    <message>
        <source>Any pages that were scanned are kept at this station.</source>
        <translation>Bereits gescannte Seiten bleiben an dieser Station gespeichert.</translation>
    </message>
    <message>
        <source>This is no longer needed</source>
        <translation>Das ist nicht mehr nötig</translation>
    </message>
    <message>
        <source>That’s fine</source>
        <translation>In Ordnung</translation>
    </message>
    <message>
        <source>You can sign on paper</source>
        <translation>Sie können auf Papier unterschreiben</translation>
    </message>
    <message>
        <source>We have noted that you need help</source>
        <translation>Ihre Bitte um Hilfe ist vermerkt</translation>
    </message>
    <message>
        <source>The time ran out</source>
        <translation>Die Zeit ist abgelaufen</translation>
    </message>
    <message>
        <source>The document cannot be signed here</source>
        <translation>Das Dokument lässt sich hier nicht unterschreiben</translation>
    </message>
    <message>
        <source>Sorry, that did not work</source>
        <translation>Das hat leider nicht geklappt</translation>
    </message>
</context>
<context>
    <name>FeedingScreen</name>
    <message>
        <source>Scanning…</source>
        <translation>Scan läuft…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Anhalten</translation>
    </message>
    <message numerus="yes">
        <source>%n sheet(s) scanned</source>
        <translation>
            <numerusform>%n Blatt gescannt</numerusform>
            <numerusform>%n Blätter gescannt</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>FinishingScreen</name>
    <message>
        <source>Finishing the pages…</source>
        <translation>Seiten werden aufbereitet…</translation>
    </message>
    <message>
        <source>You can take the paper now.</source>
        <translation>Sie können das Papier jetzt entnehmen.</translation>
    </message>
</context>
<context>
    <name>Header</name>
    <message>
        <source>Language and display</source>
        <translation>Sprache und Anzeige</translation>
    </message>
    <message>
        <source>Staff</source>
        <translation>Personal</translation>
    </message>
    <message>
        <source>{count} more waiting</source>
        <translation>Noch {count} offen</translation>
    </message>
</context>
<context>
    <name>IdleScreen</name>
    <message>
        <source>Welcome</source>
        <translation>Willkommen</translation>
    </message>
    <message>
        <source>When there is something to sign or scan, it appears here.</source>
        <translation>Sobald es etwas zu unterschreiben oder zu scannen gibt, erscheint es hier.</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>Verbindung wird aufgebaut…</translation>
    </message>
    <message>
        <source>Connected</source>
        <translation>Verbunden</translation>
    </message>
    <message>
        <source>No connection</source>
        <translation>Keine Verbindung</translation>
    </message>
    <message>
        <source>Access refused: tell staff</source>
        <translation>Kein Zugang: Personal rufen</translation>
    </message>
    <message>
        <source>A result needs staff</source>
        <translation>Ein Ergebnis ist zu prüfen</translation>
    </message>
    <message>
        <source>Saved, waiting to be sent</source>
        <translation>Gespeichert, Versand folgt</translation>
    </message>
    <message>
        <source>Scanner ready</source>
        <translation>Scanner bereit</translation>
    </message>
    <message>
        <source>No scanner</source>
        <translation>Kein Scanner</translation>
    </message>
    <message>
        <source>Looking for the scanner…</source>
        <translation>Scanner wird gesucht…</translation>
    </message>
</context>
<context>
    <name>LoadPaperScreen</name>
    <message>
        <source>Put the page on the glass</source>
        <translation>Legen Sie die Seite auf das Glas</translation>
    </message>
    <message>
        <source>Face down, in the corner. Close the lid.</source>
        <translation>Mit der Schrift nach unten in die Ecke. Schließen Sie den Deckel.</translation>
    </message>
    <message>
        <source>Put the pages in the feeder</source>
        <translation>Legen Sie die Seiten in den Einzug</translation>
    </message>
    <message>
        <source>Take out staples and clips first.</source>
        <translation>Entfernen Sie zuerst alle Klammern.</translation>
    </message>
    <message>
        <source>Both sides are scanned.</source>
        <translation>Gescannt wird beidseitig.</translation>
    </message>
    <message>
        <source>Scanning starts by itself.</source>
        <translation>Der Scan startet von selbst.</translation>
    </message>
    <message numerus="yes">
        <source>%n page(s) so far.</source>
        <translation>
            <numerusform>Bisher %n Seite.</numerusform>
            <numerusform>Bisher %n Seiten.</numerusform>
        </translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Use the feeder</source>
        <translation>Einzug nutzen</translation>
    </message>
    <message>
        <source>Use the glass</source>
        <translation>Glas nutzen</translation>
    </message>
    <message>
        <source>See the pages</source>
        <translation>Seiten ansehen</translation>
    </message>
    <message>
        <source>Not me</source>
        <translation>Nicht für mich</translation>
    </message>
    <message>
        <source>Scan</source>
        <translation>Scannen</translation>
    </message>
</context>
<context>
    <name>NameKeyboard</name>
    <message>
        <source>Type your full name</source>
        <translation>Ihr vollständiger Name</translation>
    </message>
    <message>
        <source>Shift</source>
        <translation>Umschalten</translation>
    </message>
    <message>
        <source>Other letters</source>
        <translation>Andere Buchstaben</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>Leertaste</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
</context>
<context>
    <name>OptionsScreen</name>
    <message>
        <source>Large text</source>
        <translation>Große Schrift</translation>
    </message>
    <message>
        <source>High contrast</source>
        <translation>Hoher Kontrast</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Sprache</translation>
    </message>
    <message>
        <source>Display</source>
        <translation>Anzeige</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Fertig</translation>
    </message>
</context>
<context>
    <name>PageGrid</name>
    <message>
        <source>Scanned pages</source>
        <translation>Gescannte Seiten</translation>
    </message>
    <message>
        <source>Blank</source>
        <translation>Leer</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>Entfernt</translation>
    </message>
</context>
<context>
    <name>PageZoom</name>
    <message>
        <source>The page, enlarged</source>
        <translation>Die Seite, vergrößert</translation>
    </message>
</context>
<context>
    <name>PinScreen</name>
    <message>
        <source>An administrator sets one with this command.</source>
        <translation>Die Administration legt sie mit diesem Befehl fest.</translation>
    </message>
    <message>
        <source>No staff PIN is set</source>
        <translation>Es gibt noch keine Personal-PIN</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Zurück</translation>
    </message>
    <message>
        <source>Staff PIN</source>
        <translation>Personal-PIN</translation>
    </message>
    <message numerus="yes">
        <source>Too many tries. Wait %n second(s).</source>
        <translation>
            <numerusform>Zu viele Versuche. Warten Sie %n Sekunde.</numerusform>
            <numerusform>Zu viele Versuche. Warten Sie %n Sekunden.</numerusform>
        </translation>
    </message>
    <message>
        <source>That PIN is wrong.</source>
        <translation>Die PIN ist falsch.</translation>
    </message>
    <message>
        <source>Unlock</source>
        <translation>Entsperren</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
</context>
<context>
    <name>PreviewScreen</name>
    <message>
        <source>Back</source>
        <translation>Zurück</translation>
    </message>
</context>
<context>
    <name>ProblemScreen</name>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>See the pages</source>
        <translation>Seiten ansehen</translation>
    </message>
    <message>
        <source>Carry on</source>
        <translation>Weiter</translation>
    </message>
    <message>
        <source>Put all the sheets in the feeder.</source>
        <translation>Legen Sie alle Blätter in den Einzug.</translation>
    </message>
    <message>
        <source>Put sheet {number} and all that follow it back in the feeder.</source>
        <translation>Legen Sie Blatt {number} und alle folgenden wieder in den Einzug.</translation>
    </message>
    <message numerus="yes">
        <source>%n sheet(s) saved.</source>
        <translation>
            <numerusform>%n Blatt gespeichert.</numerusform>
            <numerusform>%n Blätter gespeichert.</numerusform>
        </translation>
    </message>
    <message>
        <source>The scanner is not there</source>
        <translation>Der Scanner ist nicht erreichbar</translation>
    </message>
    <message>
        <source>Check its cable and switch it on.</source>
        <translation>Prüfen Sie das Kabel und schalten Sie ihn ein.</translation>
    </message>
    <message>
        <source>The feeder is empty</source>
        <translation>Der Einzug ist leer</translation>
    </message>
    <message>
        <source>Push the pages in until the scanner grips.</source>
        <translation>Schieben Sie die Seiten hinein, bis der Scanner sie greift.</translation>
    </message>
    <message>
        <source>Open the scanner, take the paper out gently and close it again.</source>
        <translation>Öffnen Sie den Scanner, ziehen Sie das Papier vorsichtig heraus und schließen Sie ihn.</translation>
    </message>
    <message>
        <source>The paper is stuck</source>
        <translation>Das Papier klemmt</translation>
    </message>
    <message>
        <source>The scanner is open</source>
        <translation>Der Scanner ist offen</translation>
    </message>
    <message>
        <source>Close its cover until it clicks.</source>
        <translation>Schließen Sie die Klappe, bis sie einrastet.</translation>
    </message>
    <message>
        <source>The scanner is busy</source>
        <translation>Der Scanner ist belegt</translation>
    </message>
    <message>
        <source>Wait until its other job has ended.</source>
        <translation>Warten Sie, bis der andere Auftrag fertig ist.</translation>
    </message>
    <message>
        <source>All the pages are blank</source>
        <translation>Alle Seiten sind leer</translation>
    </message>
    <message>
        <source>Turn the paper over and put it in again.</source>
        <translation>Wenden Sie das Papier und legen Sie es erneut ein.</translation>
    </message>
    <message>
        <source>{pages} of {expected} pages are here. Put in the rest, or carry on without them.</source>
        <translation>Gescannt: {pages} von {expected} Seiten. Legen Sie den Rest ein oder fahren Sie ohne ihn fort.</translation>
    </message>
    <message>
        <source>Some pages are missing</source>
        <translation>Es fehlen Seiten</translation>
    </message>
    <message>
        <source>Some backs are missing</source>
        <translation>Es fehlen Rückseiten</translation>
    </message>
    <message>
        <source>Two sheets may have gone in together.</source>
        <translation>Vielleicht wurden zwei Blätter zugleich eingezogen.</translation>
    </message>
    <message>
        <source>The scan was interrupted</source>
        <translation>Der Scan wurde unterbrochen</translation>
    </message>
    <message>
        <source>The station has started again.</source>
        <translation>Die Station wurde neu gestartet.</translation>
    </message>
    <message>
        <source>The scan is stopped</source>
        <translation>Der Scan ist angehalten</translation>
    </message>
    <message>
        <source>Take out any sheet that is half way in.</source>
        <translation>Entnehmen Sie halb eingezogene Blätter.</translation>
    </message>
    <message>
        <source>The scanner has a problem</source>
        <translation>Der Scanner hat eine Störung</translation>
    </message>
    <message>
        <source>Switch it off and on again.</source>
        <translation>Schalten Sie ihn aus und wieder ein.</translation>
    </message>
</context>
<context>
    <name>ReadingScreen</name>
    <message>
        <source>Decline</source>
        <translation>Ablehnen</translation>
    </message>
    <message>
        <source>Where do I sign?</source>
        <translation>Wo unterschreiben?</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>Weiter</translation>
    </message>
    <message>
        <source>The document</source>
        <translation>Das Dokument</translation>
    </message>
    <message>
        <source>Page {page} of {total}</source>
        <translation>Seite {page} von {total}</translation>
    </message>
    <message>
        <source>Smaller</source>
        <translation>Verkleinern</translation>
    </message>
    <message>
        <source>Larger</source>
        <translation>Vergrößern</translation>
    </message>
    <message>
        <source>Previous page</source>
        <translation>Vorige Seite</translation>
    </message>
    <message>
        <source>Next page</source>
        <translation>Nächste Seite</translation>
    </message>
</context>
<context>
    <name>ReviewScreen</name>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Add pages</source>
        <translation>Weitere Seiten</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>Zoom</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>Behalten</translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation>Davor</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>Danach</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
    <message>
        <source>Rotate</source>
        <translation>Drehen</translation>
    </message>
    <message>
        <source>Check the pages</source>
        <translation>Prüfen Sie die Seiten</translation>
    </message>
    <message numerus="yes">
        <source>Send %n page(s)</source>
        <translation>
            <numerusform>%n Seite senden</numerusform>
            <numerusform>%n Seiten senden</numerusform>
        </translation>
    </message>
    <message>
        <source>Pages expected: {expected}. Here: {pages}.</source>
        <translation>Erwartete Seiten: {expected}. Vorhanden: {pages}.</translation>
    </message>
    <message>
        <source>This is the most that one scan can hold. Scan any other sheets separately.</source>
        <translation>Mehr passt nicht in einen Scan. Scannen Sie weitere Blätter getrennt.</translation>
    </message>
    <message>
        <source>Fronts and backs do not match. Check the order.</source>
        <translation>Vorder- und Rückseiten passen nicht zusammen. Prüfen Sie die Reihenfolge.</translation>
    </message>
    <message>
        <source>The scan was interrupted. Check that every page is here, once.</source>
        <translation>Der Scan wurde unterbrochen. Prüfen Sie, ob jede Seite genau einmal da ist.</translation>
    </message>
</context>
<context>
    <name>SigningScreen</name>
    <message>
        <source>Signature pad</source>
        <translation>Unterschriftenfeld</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Zurück</translation>
    </message>
    <message>
        <source>Decline</source>
        <translation>Ablehnen</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Type instead</source>
        <translation>Tippen</translation>
    </message>
    <message>
        <source>By choosing “Agree and sign”, I agree to sign this document electronically.</source>
        <translation>Mit „Zustimmen und signieren“ stimme ich zu, dieses Dokument elektronisch zu unterschreiben.</translation>
    </message>
    <message>
        <source>Consent</source>
        <translation>Einwilligung</translation>
    </message>
    <message>
        <source>I’d like a copy</source>
        <translation>Ich möchte eine Kopie</translation>
    </message>
    <message>
        <source>Use this name</source>
        <translation>Namen übernehmen</translation>
    </message>
    <message>
        <source>Agree and sign</source>
        <translation>Zustimmen und signieren</translation>
    </message>
    <message>
        <source>Your typed signature</source>
        <translation>Ihre getippte Unterschrift</translation>
    </message>
    <message>
        <source>Sign with your finger or a pen</source>
        <translation>Unterschreiben Sie mit Finger oder Stift</translation>
    </message>
    <message>
        <source>Please sign in the box first</source>
        <translation>Bitte erst im Feld unterschreiben</translation>
    </message>
    <message>
        <source>A little more, please: sign as on paper</source>
        <translation>Etwas mehr, bitte: wie auf Papier</translation>
    </message>
</context>
<context>
    <name>StaffScreen</name>
    <message>
        <source>Waiting</source>
        <translation>Offen</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>Zuletzt</translation>
    </message>
    <message>
        <source>Not sent</source>
        <translation>Nicht gesendet</translation>
    </message>
    <message>
        <source>Station</source>
        <translation>Station</translation>
    </message>
    <message>
        <source>Lock</source>
        <translation>Sperren</translation>
    </message>
    <message>
        <source>Test scan</source>
        <translation>Testscan</translation>
    </message>
    <message>
        <source>Touch test</source>
        <translation>Touch-Test</translation>
    </message>
    <message>
        <source>Leave the kiosk</source>
        <translation>Kiosk beenden</translation>
    </message>
    <message>
        <source>Nothing here.</source>
        <translation>Keine Einträge.</translation>
    </message>
    <message>
        <source>View</source>
        <translation>Ansehen</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Exportieren</translation>
    </message>
    <message>
        <source>Send again</source>
        <translation>Erneut senden</translation>
    </message>
    <message>
        <source>Signature</source>
        <translation>Unterschrift</translation>
    </message>
    <message>
        <source>Scan</source>
        <translation>Scan</translation>
    </message>
    <message>
        <source>not reported yet</source>
        <translation>noch nicht gemeldet</translation>
    </message>
    <message>
        <source>reported</source>
        <translation>gemeldet</translation>
    </message>
    <message>
        <source>refused</source>
        <translation>abgewiesen</translation>
    </message>
    <message>
        <source>not delivered yet</source>
        <translation>noch nicht zugestellt</translation>
    </message>
    <message>
        <source>delivered</source>
        <translation>zugestellt</translation>
    </message>
</context>
<context>
    <name>StaffVisits</name>
    <message>
        <source>It is being sent again.</source>
        <translation>Wird erneut gesendet.</translation>
    </message>
    <message>
        <source>Saved as {file}</source>
        <translation>Gespeichert als {file}</translation>
    </message>
</context>
<context>
    <name>TimeOutScreen</name>
    <message>
        <source>Are you still there?</source>
        <translation>Sind Sie noch da?</translation>
    </message>
    <message>
        <source>I’m still here</source>
        <translation>Ich bin noch da</translation>
    </message>
    <message numerus="yes">
        <source>This closes in %n second(s). Touch the screen to carry on.</source>
        <translation>
            <numerusform>Der Vorgang endet in %n Sekunde. Berühren Sie den Bildschirm, um fortzufahren.</numerusform>
            <numerusform>Der Vorgang endet in %n Sekunden. Berühren Sie den Bildschirm, um fortzufahren.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>TouchTestScreen</name>
    <message>
        <source>Touch test</source>
        <translation>Touch-Test</translation>
    </message>
    <message>
        <source>Draw into each corner. The ink should stay under your finger.</source>
        <translation>Zeichnen Sie bis in jede Ecke. Die Linie soll unter dem Finger bleiben.</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Zurück</translation>
    </message>
</context>
<context>
    <name>TurnOverScreen</name>
    <message>
        <source>Turn it over</source>
        <translation>Bitte wenden</translation>
    </message>
    <message>
        <source>Lay the other side on the glass.</source>
        <translation>Legen Sie die andere Seite auf das Glas.</translation>
    </message>
    <message>
        <source>Keep the order and put it in the feeder, so that the back of the last sheet goes first.</source>
        <translation>Legen Sie ihn in gleicher Reihenfolge in den Einzug, mit der Rückseite des letzten Blatts zuerst.</translation>
    </message>
    <message>
        <source>Turn the whole stack over</source>
        <translation>Wenden Sie den ganzen Stapel</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>No backs</source>
        <translation>Keine Rückseiten</translation>
    </message>
    <message>
        <source>Scan the backs</source>
        <translation>Rückseiten scannen</translation>
    </message>
</context>
<context>
    <name>UnconfiguredScreen</name>
    <message>
        <source>This station is not set up yet</source>
        <translation>Diese Station ist noch nicht eingerichtet</translation>
    </message>
    <message>
        <source>An administrator runs this command. The station then starts by itself.</source>
        <translation>Die Administration führt diesen Befehl aus. Danach startet die Station von selbst.</translation>
    </message>
</context>
<context>
    <name>WelcomeScreen</name>
    <message>
        <source>Hello, {name}</source>
        <translation>Guten Tag, {name}</translation>
    </message>
    <message>
        <source>Hello</source>
        <translation>Guten Tag</translation>
    </message>
    <message>
        <source>There is a document for you to read and sign.</source>
        <translation>Ein Dokument liegt zum Lesen und Unterschreiben bereit.</translation>
    </message>
    <message>
        <source>We need your signature.</source>
        <translation>Wir brauchen Ihre Unterschrift.</translation>
    </message>
    <message>
        <source>Decline</source>
        <translation>Ablehnen</translation>
    </message>
    <message>
        <source>Not me</source>
        <translation>Nicht für mich</translation>
    </message>
    <message>
        <source>Begin</source>
        <translation>Beginnen</translation>
    </message>
</context>
<context>
    <name>WhyScreen</name>
    <message>
        <source>Back</source>
        <translation>Zurück</translation>
    </message>
    <message>
        <source>Would you rather not sign here?</source>
        <translation>Möchten Sie hier lieber nicht unterschreiben?</translation>
    </message>
    <message>
        <source>Nothing has been signed.</source>
        <translation>Es wurde nichts unterschrieben.</translation>
    </message>
    <message>
        <source>Sign on paper</source>
        <translation>Lieber auf Papier</translation>
    </message>
    <message>
        <source>Don’t sign</source>
        <translation>Nicht unterschreiben</translation>
    </message>
    <message>
        <source>Cancel this scan?</source>
        <translation>Diesen Scan abbrechen?</translation>
    </message>
    <message>
        <source>No pages will be sent.</source>
        <translation>Es werden keine Seiten gesendet.</translation>
    </message>
    <message>
        <source>Cancel the scan</source>
        <translation>Scan abbrechen</translation>
    </message>
    <message>
        <source>Ask for help</source>
        <translation>Hilfe anfordern</translation>
    </message>
</context>
<context>
    <name>WorkingScreen</name>
    <message>
        <source>Saving…</source>
        <translation>Wird gespeichert…</translation>
    </message>
    <message>
        <source>One moment…</source>
        <translation>Einen Moment…</translation>
    </message>
</context>
</TS>
