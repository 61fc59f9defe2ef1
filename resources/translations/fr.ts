<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="fr" sourcelanguage="en">
<context>
    <name>ClosingScreen</name>
    <message>
        <source>Done</source>
        <translation>Terminé</translation>
    </message>
    <message numerus="yes">
        <source>%n page(s) saved.</source>
        <translation>
            <numerusform>%n page enregistrée.</numerusform>
            <numerusform>%n pages enregistrées.</numerusform>
        </translation>
    </message>
    <message>
        <source>Your signature is saved.</source>
        <translation>Votre signature est enregistrée.</translation>
    </message>
    <message>
        <source>Your copy has gone to the printer.</source>
        <translation>Votre copie a été envoyée à l’imprimante.</translation>
    </message>
    <message>
        <source>Your wish for a copy is noted. Please ask at the desk.</source>
        <translation>Votre demande de copie est notée. Adressez-vous à l’accueil.</translation>
    </message>
    <message>
        <source>There is no connection just now. It will be sent as soon as there is.</source>
        <translation>Pas de connexion pour le moment. L’envoi se fera dès son retour.</translation>
    </message>
    <message>
        <source>Thank you</source>
        <translation>Merci</translation>
    </message>
    <message>
        <source>Nothing has been signed.</source>
        <translation>Rien n’a été signé.</translation>
    </message>
    <message>
        <source>No pages were sent.</source>
        <translation>Aucune page n’a été envoyée.</translation>
    </message>
    <message>
        <source>Please ask at the desk.</source>
        <translation>Veuillez vous adresser à l’accueil.</translation>
    </message>
    <message>
        <source>Any pages that were scanned are kept at this station.</source>
        <translation>Les pages déjà numérisées restent sur cette borne.</translation>
    </message>
    <message>
        <source>This is no longer needed</source>
        <translation>Ce n’est plus nécessaire</translation>
    </message>
    <message>
        <source>That’s fine</source>
        <translation>C’est entendu</translation>
    </message>
    <message>
        <source>You can sign on paper</source>
        <translation>Vous pouvez signer sur papier</translation>
    </message>
    <message>
        <source>We have noted that you need help</source>
        <translation>Votre demande d’aide est notée</translation>
    </message>
    <message>
        <source>The time ran out</source>
        <translation>Le temps est écoulé</translation>
    </message>
    <message>
        <source>The document cannot be signed here</source>
        <translation>Le document ne peut pas être signé ici</translation>
    </message>
    <message>
        <source>Sorry, that did not work</source>
        <translation>Désolé, cela n’a pas fonctionné</translation>
    </message>
</context>
<context>
    <name>FeedingScreen</name>
    <message>
        <source>Scanning…</source>
        <translation>Numérisation…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Arrêter</translation>
    </message>
    <message numerus="yes">
        <source>%n sheet(s) scanned</source>
        <translation>
            <numerusform>%n feuille numérisée</numerusform>
            <numerusform>%n feuilles numérisées</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>FinishingScreen</name>
    <message>
        <source>Finishing the pages…</source>
        <translation>Préparation des pages…</translation>
    </message>
    <message>
        <source>You can take the paper now.</source>
        <translation>Vous pouvez reprendre vos feuilles.</translation>
    </message>
</context>
<context>
    <name>Header</name>
    <message>
        <source>Language and display</source>
        <translation>Langue et affichage</translation>
    </message>
    <message>
        <source>Staff</source>
        <translation>Personnel</translation>
    </message>
    <message>
        <source>{count} more waiting</source>
        <translation>{count} en attente</translation>
    </message>
</context>
<context>
    <name>IdleScreen</name>
    <message>
        <source>Welcome</source>
        <translation>Bienvenue</translation>
    </message>
    <message>
        <source>When there is something to sign or scan, it appears here.</source>
        <translation>Tout document à signer ou à numériser s’affichera ici.</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>Connexion…</translation>
    </message>
    <message>
        <source>Connected</source>
        <translation>Connecté</translation>
    </message>
    <message>
        <source>No connection</source>
        <translation>Pas de connexion</translation>
    </message>
    <message>
        <source>Access refused: tell staff</source>
        <translation>Accès refusé&#xa0;: prévenez l’accueil</translation>
    </message>
    <message>
        <source>A result needs staff</source>
        <translation>Un résultat est à vérifier</translation>
    </message>
    <message>
        <source>Saved, waiting to be sent</source>
        <translation>Enregistré, envoi en attente</translation>
    </message>
    <message>
        <source>Scanner ready</source>
        <translation>Scanner prêt</translation>
    </message>
    <message>
        <source>No scanner</source>
        <translation>Aucun scanner</translation>
    </message>
    <message>
        <source>Looking for the scanner…</source>
        <translation>Recherche du scanner…</translation>
    </message>
</context>
<context>
    <name>LoadPaperScreen</name>
    <message>
        <source>Put the page on the glass</source>
        <translation>Posez la page sur la vitre</translation>
    </message>
    <message>
        <source>Face down, in the corner. Close the lid.</source>
        <translation>Face vers le bas, dans le coin. Fermez le capot.</translation>
    </message>
    <message>
        <source>Put the pages in the feeder</source>
        <translation>Placez les pages dans le chargeur</translation>
    </message>
    <message>
        <source>Take out staples and clips first.</source>
        <translation>Retirez d’abord agrafes et trombones.</translation>
    </message>
    <message>
        <source>Both sides are scanned.</source>
        <translation>Les deux faces sont numérisées.</translation>
    </message>
    <message>
        <source>Scanning starts by itself.</source>
        <translation>La numérisation démarre toute seule.</translation>
    </message>
    <message numerus="yes">
        <source>%n page(s) so far.</source>
        <translation>
            <numerusform>%n page pour l’instant.</numerusform>
            <numerusform>%n pages pour l’instant.</numerusform>
        </translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Annuler</translation>
    </message>
    <message>
        <source>Use the feeder</source>
        <translation>Utiliser le chargeur</translation>
    </message>
    <message>
        <source>Use the glass</source>
        <translation>Utiliser la vitre</translation>
    </message>
    <message>
        <source>See the pages</source>
        <translation>Voir les pages</translation>
    </message>
    <message>
        <source>Not me</source>
        <translation>Ce n’est pas moi</translation>
    </message>
    <message>
        <source>Scan</source>
        <translation>Numériser</translation>
    </message>
</context>
<context>
    <name>NameKeyboard</name>
    <message>
        <source>Type your full name</source>
        <translation>Saisissez votre nom complet</translation>
    </message>
    <message>
        <source>Shift</source>
        <translation>Majuscule</translation>
    </message>
    <message>
        <source>Other letters</source>
        <translation>Autres lettres</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>Espace</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Effacer</translation>
    </message>
</context>
<context>
    <name>OptionsScreen</name>
    <message>
        <source>Large text</source>
        <translation>Grands caractères</translation>
    </message>
    <message>
        <source>High contrast</source>
        <translation>Contraste élevé</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Langue</translation>
    </message>
    <message>
        <source>Display</source>
        <translation>Affichage</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Terminé</translation>
    </message>
</context>
<context>
    <name>PageGrid</name>
    <message>
        <source>Scanned pages</source>
        <translation>Pages numérisées</translation>
    </message>
    <message>
        <source>Blank</source>
        <translation>Vierge</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>Retirée</translation>
    </message>
</context>
<context>
    <name>PageZoom</name>
    <message>
        <source>The page, enlarged</source>
        <translation>La page agrandie</translation>
    </message>
</context>
<context>
    <name>PinScreen</name>
    <message>
        <source>An administrator sets one with this command.</source>
        <translation>Un administrateur peut le définir avec cette commande.</translation>
    </message>
    <message>
        <source>No staff PIN is set</source>
        <translation>Aucun code du personnel n’est défini</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Retour</translation>
    </message>
    <message>
        <source>Staff PIN</source>
        <translation>Code du personnel</translation>
    </message>
    <message numerus="yes">
        <source>Too many tries. Wait %n second(s).</source>
        <translation>
            <numerusform>Trop d’essais. Patientez %n seconde.</numerusform>
            <numerusform>Trop d’essais. Patientez %n secondes.</numerusform>
        </translation>
    </message>
    <message>
        <source>That PIN is wrong.</source>
        <translation>Ce code est incorrect.</translation>
    </message>
    <message>
        <source>Unlock</source>
        <translation>Déverrouiller</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Effacer</translation>
    </message>
</context>
<context>
    <name>PreviewScreen</name>
    <message>
        <source>Back</source>
        <translation>Retour</translation>
    </message>
</context>
<context>
    <name>ProblemScreen</name>
    <message>
        <source>Cancel</source>
        <translation>Annuler</translation>
    </message>
    <message>
        <source>See the pages</source>
        <translation>Voir les pages</translation>
    </message>
    <message>
        <source>Carry on</source>
        <translation>Continuer</translation>
    </message>
    <message>
        <source>Put all the sheets in the feeder.</source>
        <translation>Placez toutes les feuilles dans le chargeur.</translation>
    </message>
    <message>
        <source>Put sheet {number} and all that follow it back in the feeder.</source>
        <translation>Remettez la feuille {number} et les suivantes dans le chargeur.</translation>
    </message>
    <message numerus="yes">
        <source>%n sheet(s) saved.</source>
        <translation>
            <numerusform>%n feuille enregistrée.</numerusform>
            <numerusform>%n feuilles enregistrées.</numerusform>
        </translation>
    </message>
    <message>
        <source>The scanner is not there</source>
        <translation>Le scanner est introuvable</translation>
    </message>
    <message>
        <source>Check its cable and switch it on.</source>
        <translation>Vérifiez son câble et allumez-le.</translation>
    </message>
    <message>
        <source>The feeder is empty</source>
        <translation>Le chargeur est vide</translation>
    </message>
    <message>
        <source>Push the pages in until the scanner grips.</source>
        <translation>Poussez les pages jusqu’à ce que le scanner les saisisse.</translation>
    </message>
    <message>
        <source>Open the scanner, take the paper out gently and close it again.</source>
        <translation>Ouvrez le scanner, retirez doucement le papier, puis refermez-le.</translation>
    </message>
    <message>
        <source>The paper is stuck</source>
        <translation>Le papier est coincé</translation>
    </message>
    <message>
        <source>The scanner is open</source>
        <translation>Le scanner est ouvert</translation>
    </message>
    <message>
        <source>Close its cover until it clicks.</source>
        <translation>Fermez le capot jusqu’au déclic.</translation>
    </message>
    <message>
        <source>The scanner is busy</source>
        <translation>Le scanner est occupé</translation>
    </message>
    <message>
        <source>Wait until its other job has ended.</source>
        <translation>Attendez la fin de la tâche en cours.</translation>
    </message>
    <message>
        <source>All the pages are blank</source>
        <translation>Toutes les pages sont vierges</translation>
    </message>
    <message>
        <source>Turn the paper over and put it in again.</source>
        <translation>Retournez le papier et remettez-le en place.</translation>
    </message>
    <message>
        <source>{pages} of {expected} pages are here. Put in the rest, or carry on without them.</source>
        <translation>Pages numérisées&#xa0;: {pages} sur {expected}. Ajoutez les autres ou continuez sans elles.</translation>
    </message>
    <message>
        <source>Some pages are missing</source>
        <translation>Il manque des pages</translation>
    </message>
    <message>
        <source>Some backs are missing</source>
        <translation>Il manque des versos</translation>
    </message>
    <message>
        <source>Two sheets may have gone in together.</source>
        <translation>Deux feuilles sont peut-être passées ensemble.</translation>
    </message>
    <message>
        <source>The scan was interrupted</source>
        <translation>La numérisation a été interrompue</translation>
    </message>
    <message>
        <source>The station has started again.</source>
        <translation>La borne a redémarré.</translation>
    </message>
    <message>
        <source>The scan is stopped</source>
        <translation>La numérisation est arrêtée</translation>
    </message>
    <message>
        <source>Take out any sheet that is half way in.</source>
        <translation>Retirez toute feuille à moitié engagée.</translation>
    </message>
    <message>
        <source>The scanner has a problem</source>
        <translation>Le scanner a un problème</translation>
    </message>
    <message>
        <source>Switch it off and on again.</source>
        <translation>Éteignez-le, puis rallumez-le.</translation>
    </message>
</context>
<context>
    <name>ReadingScreen</name>
    <message>
        <source>Decline</source>
        <translation>Refuser</translation>
    </message>
    <message>
        <source>Where do I sign?</source>
        <translation>Où signer&#xa0;?</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>Continuer</translation>
    </message>
    <message>
        <source>The document</source>
        <translation>Le document</translation>
    </message>
    <message>
        <source>Page {page} of {total}</source>
        <translation>Page {page} sur {total}</translation>
    </message>
    <message>
        <source>Smaller</source>
        <translation>Réduire</translation>
    </message>
    <message>
        <source>Larger</source>
        <translation>Agrandir</translation>
    </message>
    <message>
        <source>Previous page</source>
        <translation>Page précédente</translation>
    </message>
    <message>
        <source>Next page</source>
        <translation>Page suivante</translation>
    </message>
</context>
<context>
    <name>ReviewScreen</name>
    <message>
        <source>Cancel</source>
        <translation>Annuler</translation>
    </message>
    <message>
        <source>Add pages</source>
        <translation>Ajouter des pages</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>Zoom</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Retirer</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>Rétablir</translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation>Avant</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>Après</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Défaire</translation>
    </message>
    <message>
        <source>Rotate</source>
        <translation>Pivoter</translation>
    </message>
    <message>
        <source>Check the pages</source>
        <translation>Vérifiez les pages</translation>
    </message>
    <message numerus="yes">
        <source>Send %n page(s)</source>
        <translation>
            <numerusform>Envoyer %n page</numerusform>
            <numerusform>Envoyer %n pages</numerusform>
        </translation>
    </message>
    <message>
        <source>Pages expected: {expected}. Here: {pages}.</source>
        <translation>Pages attendues&#xa0;: {expected}. Présentes&#xa0;: {pages}.</translation>
    </message>
    <message>
        <source>This is the most that one scan can hold. Scan any other sheets separately.</source>
        <translation>La limite de pages est atteinte. Numérisez les autres feuilles séparément.</translation>
    </message>
    <message>
        <source>Fronts and backs do not match. Check the order.</source>
        <translation>Les rectos et les versos ne correspondent pas. Vérifiez l’ordre.</translation>
    </message>
    <message>
        <source>The scan was interrupted. Check that every page is here, once.</source>
        <translation>La numérisation a été interrompue. Vérifiez que chaque page figure une seule fois.</translation>
    </message>
</context>
<context>
    <name>SigningScreen</name>
    <message>
        <source>Signature pad</source>
        <translation>Zone de signature</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Retour</translation>
    </message>
    <message>
        <source>Decline</source>
        <translation>Refuser</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Défaire</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>Effacer</translation>
    </message>
    <message>
        <source>Type instead</source>
        <translation>Au clavier</translation>
    </message>
    <message>
        <source>By choosing “Agree and sign”, I agree to sign this document electronically.</source>
        <translation>En choisissant «&#xa0;Accepter et signer&#xa0;», j’accepte de signer ce document par voie électronique.</translation>
    </message>
    <message>
        <source>Consent</source>
        <translation>Consentement</translation>
    </message>
    <message>
        <source>I’d like a copy</source>
        <translation>Je souhaite une copie</translation>
    </message>
    <message>
        <source>Use this name</source>
        <translation>Utiliser ce nom</translation>
    </message>
    <message>
        <source>Agree and sign</source>
        <translation>Accepter et signer</translation>
    </message>
    <message>
        <source>Your typed signature</source>
        <translation>Votre signature saisie</translation>
    </message>
    <message>
        <source>Sign with your finger or a pen</source>
        <translation>Signez au doigt ou au stylet</translation>
    </message>
    <message>
        <source>Please sign in the box first</source>
        <translation>Signez d’abord dans le cadre</translation>
    </message>
    <message>
        <source>A little more, please: sign as on paper</source>
        <translation>Encore un peu&#xa0;: signez comme sur papier</translation>
    </message>
</context>
<context>
    <name>StaffScreen</name>
    <message>
        <source>Waiting</source>
        <translation>En attente</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>Récents</translation>
    </message>
    <message>
        <source>Not sent</source>
        <translation>Non envoyés</translation>
    </message>
    <message>
        <source>Station</source>
        <translation>Borne</translation>
    </message>
    <message>
        <source>Lock</source>
        <translation>Verrouiller</translation>
    </message>
    <message>
        <source>Test scan</source>
        <translation>Test du scanner</translation>
    </message>
    <message>
        <source>Touch test</source>
        <translation>Test tactile</translation>
    </message>
    <message>
        <source>Leave the kiosk</source>
        <translation>Quitter la borne</translation>
    </message>
    <message>
        <source>Nothing here.</source>
        <translation>Aucun élément.</translation>
    </message>
    <message>
        <source>View</source>
        <translation>Afficher</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Exporter</translation>
    </message>
    <message>
        <source>Send again</source>
        <translation>Renvoyer</translation>
    </message>
    <message>
        <source>Signature</source>
        <translation>Signature</translation>
    </message>
    <message>
        <source>Scan</source>
        <translation>Numérisation</translation>
    </message>
    <message>
        <source>not reported yet</source>
        <translation>pas encore signalé</translation>
    </message>
    <message>
        <source>reported</source>
        <translation>signalé</translation>
    </message>
    <message>
        <source>refused</source>
        <translation>refusé</translation>
    </message>
    <message>
        <source>not delivered yet</source>
        <translation>pas encore livré</translation>
    </message>
    <message>
        <source>delivered</source>
        <translation>livré</translation>
    </message>
</context>
<context>
    <name>StaffVisits</name>
    <message>
        <source>It is being sent again.</source>
        <translation>Nouvel envoi en cours.</translation>
    </message>
    <message>
        <source>Saved as {file}</source>
        <translation>Enregistré sous {file}</translation>
    </message>
</context>
<context>
    <name>TimeOutScreen</name>
    <message>
        <source>Are you still there?</source>
        <translation>Êtes-vous toujours là&#xa0;?</translation>
    </message>
    <message>
        <source>I’m still here</source>
        <translation>Je suis là</translation>
    </message>
    <message numerus="yes">
        <source>This closes in %n second(s). Touch the screen to carry on.</source>
        <translation>
            <numerusform>Fermeture dans %n seconde. Touchez l’écran pour continuer.</numerusform>
            <numerusform>Fermeture dans %n secondes. Touchez l’écran pour continuer.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>TouchTestScreen</name>
    <message>
        <source>Touch test</source>
        <translation>Test tactile</translation>
    </message>
    <message>
        <source>Draw into each corner. The ink should stay under your finger.</source>
        <translation>Tracez jusque dans chaque coin. Le trait doit rester sous le doigt.</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>Effacer</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Retour</translation>
    </message>
</context>
<context>
    <name>TurnOverScreen</name>
    <message>
        <source>Turn it over</source>
        <translation>Retournez la page</translation>
    </message>
    <message>
        <source>Lay the other side on the glass.</source>
        <translation>Posez l’autre face sur la vitre.</translation>
    </message>
    <message>
        <source>Keep the order and put it in the feeder, so that the back of the last sheet goes first.</source>
        <translation>Sans changer l’ordre, placez-la dans le chargeur&#xa0;: le verso de la dernière feuille passe en premier.</translation>
    </message>
    <message>
        <source>Turn the whole stack over</source>
        <translation>Retournez toute la pile</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Annuler</translation>
    </message>
    <message>
        <source>No backs</source>
        <translation>Pas de versos</translation>
    </message>
    <message>
        <source>Scan the backs</source>
        <translation>Numériser les versos</translation>
    </message>
</context>
<context>
    <name>UnconfiguredScreen</name>
    <message>
        <source>This station is not set up yet</source>
        <translation>Cette borne n’est pas encore configurée</translation>
    </message>
    <message>
        <source>An administrator runs this command. The station then starts by itself.</source>
        <translation>Un administrateur doit lancer cette commande. La borne démarre ensuite toute seule.</translation>
    </message>
</context>
<context>
    <name>WelcomeScreen</name>
    <message>
        <source>Hello, {name}</source>
        <translation>Bonjour, {name}</translation>
    </message>
    <message>
        <source>Hello</source>
        <translation>Bonjour</translation>
    </message>
    <message>
        <source>There is a document for you to read and sign.</source>
        <translation>Vous avez un document à lire et à signer.</translation>
    </message>
    <message>
        <source>We need your signature.</source>
        <translation>Nous avons besoin de votre signature.</translation>
    </message>
    <message>
        <source>Decline</source>
        <translation>Refuser</translation>
    </message>
    <message>
        <source>Not me</source>
        <translation>Ce n’est pas moi</translation>
    </message>
    <message>
        <source>Begin</source>
        <translation>Commencer</translation>
    </message>
</context>
<context>
    <name>WhyScreen</name>
    <message>
        <source>Back</source>
        <translation>Retour</translation>
    </message>
    <message>
        <source>Would you rather not sign here?</source>
        <translation>Préférez-vous ne pas signer ici&#xa0;?</translation>
    </message>
    <message>
        <source>Nothing has been signed.</source>
        <translation>Rien n’a été signé.</translation>
    </message>
    <message>
        <source>Sign on paper</source>
        <translation>Signer sur papier</translation>
    </message>
    <message>
        <source>Don’t sign</source>
        <translation>Ne pas signer</translation>
    </message>
    <message>
        <source>Cancel this scan?</source>
        <translation>Annuler cette numérisation&#xa0;?</translation>
    </message>
    <message>
        <source>No pages will be sent.</source>
        <translation>Aucune page ne sera envoyée.</translation>
    </message>
    <message>
        <source>Cancel the scan</source>
        <translation>Oui, annuler</translation>
    </message>
    <message>
        <source>Ask for help</source>
        <translation>Demander de l’aide</translation>
    </message>
</context>
<context>
    <name>WorkingScreen</name>
    <message>
        <source>Saving…</source>
        <translation>Enregistrement…</translation>
    </message>
    <message>
        <source>One moment…</source>
        <translation>Un instant…</translation>
    </message>
</context>
</TS>
