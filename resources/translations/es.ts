<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="es" sourcelanguage="en">
<context>
    <name>ClosingScreen</name>
    <message>
        <source>Done</source>
        <translation>Listo</translation>
    </message>
    <message numerus="yes">
        <source>%n page(s) saved.</source>
        <translation>
            <numerusform>%n página guardada.</numerusform>
            <numerusform>%n páginas guardadas.</numerusform>
        </translation>
    </message>
    <message>
        <source>Your signature is saved.</source>
        <translation>Su firma se ha guardado.</translation>
    </message>
    <message>
        <source>Your copy has gone to the printer.</source>
        <translation>Su copia se ha enviado a la impresora.</translation>
    </message>
    <message>
        <source>Your wish for a copy is noted. Please ask at the desk.</source>
        <translation>Hemos anotado que desea una copia. Pídala en recepción.</translation>
    </message>
    <message>
        <source>There is no connection just now. It will be sent as soon as there is.</source>
        <translation>Ahora no hay conexión. Se enviará en cuanto vuelva.</translation>
    </message>
    <message>
        <source>Thank you</source>
        <translation>Gracias</translation>
    </message>
    <message>
        <source>Nothing has been signed.</source>
        <translation>No se ha firmado nada.</translation>
    </message>
    <message>
        <source>No pages were sent.</source>
        <translation>No se ha enviado ninguna página.</translation>
    </message>
    <message>
        <source>Please ask at the desk.</source>
        <translation>Pregunte en recepción, por favor.</translation>
    </message>
    <message>
        <source>Any pages that were scanned are kept at this station.</source>
        <translation>Las páginas ya escaneadas se conservan en este terminal.</translation>
    </message>
    <message>
        <source>This is no longer needed</source>
        <translation>Ya no es necesario</translation>
    </message>
    <message>
        <source>That’s fine</source>
        <translation>De acuerdo</translation>
    </message>
    <message>
        <source>You can sign on paper</source>
        <translation>Puede firmar en papel</translation>
    </message>
    <message>
        <source>We have noted that you need help</source>
        <translation>Hemos anotado que necesita ayuda</translation>
    </message>
    <message>
        <source>The time ran out</source>
        <translation>Se ha agotado el tiempo</translation>
    </message>
    <message>
        <source>The document cannot be signed here</source>
        <translation>El documento no se puede firmar aquí</translation>
    </message>
    <message>
        <source>Sorry, that did not work</source>
        <translation>Lo sentimos, no ha funcionado</translation>
    </message>
</context>
<context>
    <name>FeedingScreen</name>
    <message>
        <source>Scanning…</source>
        <translation>Escaneando…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Detener</translation>
    </message>
    <message numerus="yes">
        <source>%n sheet(s) scanned</source>
        <translation>
            <numerusform>%n hoja escaneada</numerusform>
            <numerusform>%n hojas escaneadas</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>FinishingScreen</name>
    <message>
        <source>Finishing the pages…</source>
        <translation>Preparando las páginas…</translation>
    </message>
    <message>
        <source>You can take the paper now.</source>
        <translation>Ya puede retirar el papel.</translation>
    </message>
</context>
<context>
    <name>Header</name>
    <message>
        <source>Language and display</source>
        <translation>Idioma y pantalla</translation>
    </message>
    <message>
        <source>Staff</source>
        <translation>Personal</translation>
    </message>
    <message>
        <source>{count} more waiting</source>
        <translation>{count} más en espera</translation>
    </message>
</context>
<context>
    <name>IdleScreen</name>
    <message>
        <source>Welcome</source>
        <translation>Le damos la bienvenida</translation>
    </message>
    <message>
        <source>When there is something to sign or scan, it appears here.</source>
        <translation>Cuando haya algo que firmar o escanear, aparecerá aquí.</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>Conectando…</translation>
    </message>
    <message>
        <source>Connected</source>
        <translation>Conectado</translation>
    </message>
    <message>
        <source>No connection</source>
        <translation>Sin conexión</translation>
    </message>
    <message>
        <source>Access refused: tell staff</source>
        <translation>Sin acceso: avise al personal</translation>
    </message>
    <message>
        <source>A result needs staff</source>
        <translation>Un resultado requiere revisión</translation>
    </message>
    <message>
        <source>Saved, waiting to be sent</source>
        <translation>Guardado, pendiente de envío</translation>
    </message>
    <message>
        <source>Scanner ready</source>
        <translation>Escáner listo</translation>
    </message>
    <message>
        <source>No scanner</source>
        <translation>Sin escáner</translation>
    </message>
    <message>
        <source>Looking for the scanner…</source>
        <translation>Buscando el escáner…</translation>
    </message>
</context>
<context>
    <name>LoadPaperScreen</name>
    <message>
        <source>Put the page on the glass</source>
        <translation>Ponga la página en el cristal</translation>
    </message>
    <message>
        <source>Face down, in the corner. Close the lid.</source>
        <translation>Boca abajo, en la esquina. Cierre la tapa.</translation>
    </message>
    <message>
        <source>Put the pages in the feeder</source>
        <translation>Ponga las páginas en el alimentador</translation>
    </message>
    <message>
        <source>Take out staples and clips first.</source>
        <translation>Quite antes las grapas y los clips.</translation>
    </message>
    <message>
        <source>Both sides are scanned.</source>
        <translation>Se escanean las dos caras.</translation>
    </message>
    <message>
        <source>Scanning starts by itself.</source>
        <translation>El escaneo empieza solo.</translation>
    </message>
    <message numerus="yes">
        <source>%n page(s) so far.</source>
        <translation>
            <numerusform>%n página hasta ahora.</numerusform>
            <numerusform>%n páginas hasta ahora.</numerusform>
        </translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Cancelar</translation>
    </message>
    <message>
        <source>Use the feeder</source>
        <translation>Usar el alimentador</translation>
    </message>
    <message>
        <source>Use the glass</source>
        <translation>Usar el cristal</translation>
    </message>
    <message>
        <source>See the pages</source>
        <translation>Ver las páginas</translation>
    </message>
    <message>
        <source>Not me</source>
        <translation>No soy yo</translation>
    </message>
    <message>
        <source>Scan</source>
        <translation>Escanear</translation>
    </message>
</context>
<context>
    <name>NameKeyboard</name>
    <message>
        <source>Type your full name</source>
        <translation>Escriba su nombre completo</translation>
    </message>
    <message>
        <source>Shift</source>
        <translation>Mayúsculas</translation>
    </message>
    <message>
        <source>Other letters</source>
        <translation>Otras letras</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>Espacio</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Borrar</translation>
    </message>
</context>
<context>
    <name>OptionsScreen</name>
    <message>
        <source>Large text</source>
        <translation>Texto grande</translation>
    </message>
    <message>
        <source>High contrast</source>
        <translation>Alto contraste</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Idioma</translation>
    </message>
    <message>
        <source>Display</source>
        <translation>Pantalla</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Listo</translation>
    </message>
</context>
<context>
    <name>PageGrid</name>
    <message>
        <source>Scanned pages</source>
        <translation>Páginas escaneadas</translation>
    </message>
    <message>
        <source>Blank</source>
        <translation>En blanco</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>Quitada</translation>
    </message>
</context>
<context>
    <name>PageZoom</name>
    <message>
        <source>The page, enlarged</source>
        <translation>La página ampliada</translation>
    </message>
</context>
<context>
    <name>PinScreen</name>
    <message>
        <source>An administrator sets one with this command.</source>
        <translation>Un administrador puede crearlo con este comando.</translation>
    </message>
    <message>
        <source>No staff PIN is set</source>
        <translation>No hay PIN del personal</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Atrás</translation>
    </message>
    <message>
        <source>Staff PIN</source>
        <translation>PIN del personal</translation>
    </message>
    <message numerus="yes">
        <source>Too many tries. Wait %n second(s).</source>
        <translation>
            <numerusform>Demasiados intentos. Espere %n segundo.</numerusform>
            <numerusform>Demasiados intentos. Espere %n segundos.</numerusform>
        </translation>
    </message>
    <message>
        <source>That PIN is wrong.</source>
        <translation>El PIN no es correcto.</translation>
    </message>
    <message>
        <source>Unlock</source>
        <translation>Desbloquear</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Borrar</translation>
    </message>
</context>
<context>
    <name>PreviewScreen</name>
    <message>
        <source>Back</source>
        <translation>Atrás</translation>
    </message>
</context>
<context>
    <name>ProblemScreen</name>
    <message>
        <source>Cancel</source>
        <translation>Cancelar</translation>
    </message>
    <message>
        <source>See the pages</source>
        <translation>Ver las páginas</translation>
    </message>
    <message>
        <source>Carry on</source>
        <translation>Continuar</translation>
    </message>
    <message>
        <source>Put all the sheets in the feeder.</source>
        <translation>Ponga todas las hojas en el alimentador.</translation>
    </message>
    <message>
        <source>Put sheet {number} and all that follow it back in the feeder.</source>
        <translation>Vuelva a poner la hoja {number} y las siguientes en el alimentador.</translation>
    </message>
    <message numerus="yes">
        <source>%n sheet(s) saved.</source>
        <translation>
            <numerusform>%n hoja guardada.</numerusform>
            <numerusform>%n hojas guardadas.</numerusform>
        </translation>
    </message>
    <message>
        <source>The scanner is not there</source>
        <translation>No se encuentra el escáner</translation>
    </message>
    <message>
        <source>Check its cable and switch it on.</source>
        <translation>Compruebe el cable y enciéndalo.</translation>
    </message>
    <message>
        <source>The feeder is empty</source>
        <translation>El alimentador está vacío</translation>
    </message>
    <message>
        <source>Push the pages in until the scanner grips.</source>
        <translation>Introduzca las páginas hasta que el escáner las sujete.</translation>
    </message>
    <message>
        <source>Open the scanner, take the paper out gently and close it again.</source>
        <translation>Abra el escáner, saque el papel con cuidado y ciérrelo.</translation>
    </message>
    <message>
        <source>The paper is stuck</source>
        <translation>El papel se ha atascado</translation>
    </message>
    <message>
        <source>The scanner is open</source>
        <translation>El escáner está abierto</translation>
    </message>
    <message>
        <source>Close its cover until it clicks.</source>
        <translation>Cierre la tapa hasta oír un clic.</translation>
    </message>
    <message>
        <source>The scanner is busy</source>
        <translation>El escáner está ocupado</translation>
    </message>
    <message>
        <source>Wait until its other job has ended.</source>
        <translation>Espere a que termine el otro trabajo.</translation>
    </message>
    <message>
        <source>All the pages are blank</source>
        <translation>Todas las páginas están en blanco</translation>
    </message>
    <message>
        <source>Turn the paper over and put it in again.</source>
        <translation>Dé la vuelta al papel y vuelva a ponerlo.</translation>
    </message>
    <message>
        <source>{pages} of {expected} pages are here. Put in the rest, or carry on without them.</source>
        <translation>Páginas escaneadas: {pages} de {expected}. Ponga las demás o continúe sin ellas.</translation>
    </message>
    <message>
        <source>Some pages are missing</source>
        <translation>Faltan páginas</translation>
    </message>
    <message>
        <source>Some backs are missing</source>
        <translation>Faltan reversos</translation>
    </message>
    <message>
        <source>Two sheets may have gone in together.</source>
        <translation>Puede que hayan entrado dos hojas juntas.</translation>
    </message>
    <message>
        <source>The scan was interrupted</source>
        <translation>El escaneo se ha interrumpido</translation>
    </message>
    <message>
        <source>The station has started again.</source>
        <translation>El terminal se ha reiniciado.</translation>
    </message>
    <message>
        <source>The scan is stopped</source>
        <translation>El escaneo está detenido</translation>
    </message>
    <message>
        <source>Take out any sheet that is half way in.</source>
        <translation>Saque cualquier hoja que haya quedado a medias.</translation>
    </message>
    <message>
        <source>The scanner has a problem</source>
        <translation>El escáner tiene un problema</translation>
    </message>
    <message>
        <source>Switch it off and on again.</source>
        <translation>Apáguelo y vuelva a encenderlo.</translation>
    </message>
</context>
<context>
    <name>ReadingScreen</name>
    <message>
        <source>Decline</source>
        <translation>Rechazar</translation>
    </message>
    <message>
        <source>Where do I sign?</source>
        <translation>¿Dónde firmo?</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>Continuar</translation>
    </message>
    <message>
        <source>The document</source>
        <translation>El documento</translation>
    </message>
    <message>
        <source>Page {page} of {total}</source>
        <translation>Página {page} de {total}</translation>
    </message>
    <message>
        <source>Smaller</source>
        <translation>Reducir</translation>
    </message>
    <message>
        <source>Larger</source>
        <translation>Ampliar</translation>
    </message>
    <message>
        <source>Previous page</source>
        <translation>Página anterior</translation>
    </message>
    <message>
        <source>Next page</source>
        <translation>Página siguiente</translation>
    </message>
</context>
<context>
    <name>ReviewScreen</name>
    <message>
        <source>Cancel</source>
        <translation>Cancelar</translation>
    </message>
    <message>
        <source>Add pages</source>
        <translation>Añadir páginas</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>Ampliar</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Quitar</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>Recuperar</translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation>Antes</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>Después</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Deshacer</translation>
    </message>
    <message>
        <source>Rotate</source>
        <translation>Girar</translation>
    </message>
    <message>
        <source>Check the pages</source>
        <translation>Revise las páginas</translation>
    </message>
    <message numerus="yes">
        <source>Send %n page(s)</source>
        <translation>
            <numerusform>Enviar %n página</numerusform>
            <numerusform>Enviar %n páginas</numerusform>
        </translation>
    </message>
    <message>
        <source>Pages expected: {expected}. Here: {pages}.</source>
        <translation>Páginas previstas: {expected}. Hay: {pages}.</translation>
    </message>
    <message>
        <source>This is the most that one scan can hold. Scan any other sheets separately.</source>
        <translation>No caben más páginas en un escaneo. Escanee las demás hojas aparte.</translation>
    </message>
    <message>
        <source>Fronts and backs do not match. Check the order.</source>
        <translation>Los anversos y los reversos no coinciden. Revise el orden.</translation>
    </message>
    <message>
        <source>The scan was interrupted. Check that every page is here, once.</source>
        <translation>El escaneo se interrumpió. Compruebe que no falte ni se repita ninguna página.</translation>
    </message>
</context>
<context>
    <name>SigningScreen</name>
    <message>
        <source>Signature pad</source>
        <translation>Recuadro de firma</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Atrás</translation>
    </message>
    <message>
        <source>Decline</source>
        <translation>Rechazar</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Deshacer</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>Borrar</translation>
    </message>
    <message>
        <source>Type instead</source>
        <translation>Usar teclado</translation>
    </message>
    <message>
        <source>By choosing “Agree and sign”, I agree to sign this document electronically.</source>
        <translation>Al elegir «Aceptar y firmar», acepto firmar este documento electrónicamente.</translation>
    </message>
    <message>
        <source>Consent</source>
        <translation>Consentimiento</translation>
    </message>
    <message>
        <source>I’d like a copy</source>
        <translation>Quiero una copia</translation>
    </message>
    <message>
        <source>Use this name</source>
        <translation>Usar este nombre</translation>
    </message>
    <message>
        <source>Agree and sign</source>
        <translation>Aceptar y firmar</translation>
    </message>
    <message>
        <source>Your typed signature</source>
        <translation>Su firma con teclado</translation>
    </message>
    <message>
        <source>Sign with your finger or a pen</source>
        <translation>Firme con el dedo o un lápiz</translation>
    </message>
    <message>
        <source>Please sign in the box first</source>
        <translation>Firme primero en el recuadro</translation>
    </message>
    <message>
        <source>A little more, please: sign as on paper</source>
        <translation>Un poco más: firme como en papel</translation>
    </message>
</context>
<context>
    <name>StaffScreen</name>
    <message>
        <source>Waiting</source>
        <translation>En espera</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>Recientes</translation>
    </message>
    <message>
        <source>Not sent</source>
        <translation>Sin enviar</translation>
    </message>
    <message>
        <source>Station</source>
        <translation>Terminal</translation>
    </message>
    <message>
        <source>Lock</source>
        <translation>Bloquear</translation>
    </message>
    <message>
        <source>Test scan</source>
        <translation>Probar escáner</translation>
    </message>
    <message>
        <source>Touch test</source>
        <translation>Prueba táctil</translation>
    </message>
    <message>
        <source>Leave the kiosk</source>
        <translation>Salir del quiosco</translation>
    </message>
    <message>
        <source>Nothing here.</source>
        <translation>No hay nada.</translation>
    </message>
    <message>
        <source>View</source>
        <translation>Ver</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Exportar</translation>
    </message>
    <message>
        <source>Send again</source>
        <translation>Reenviar</translation>
    </message>
    <message>
        <source>Signature</source>
        <translation>Firma</translation>
    </message>
    <message>
        <source>Scan</source>
        <translation>Escaneo</translation>
    </message>
    <message>
        <source>not reported yet</source>
        <translation>aún sin notificar</translation>
    </message>
    <message>
        <source>reported</source>
        <translation>notificado</translation>
    </message>
    <message>
        <source>refused</source>
        <translation>rechazado</translation>
    </message>
    <message>
        <source>not delivered yet</source>
        <translation>aún sin entregar</translation>
    </message>
    <message>
        <source>delivered</source>
        <translation>entregado</translation>
    </message>
</context>
<context>
    <name>StaffVisits</name>
    <message>
        <source>It is being sent again.</source>
        <translation>Se está enviando de nuevo.</translation>
    </message>
    <message>
        <source>Saved as {file}</source>
        <translation>Guardado como {file}</translation>
    </message>
</context>
<context>
    <name>TimeOutScreen</name>
    <message>
        <source>Are you still there?</source>
        <translation>¿Sigue ahí?</translation>
    </message>
    <message>
        <source>I’m still here</source>
        <translation>Sigo aquí</translation>
    </message>
    <message numerus="yes">
        <source>This closes in %n second(s). Touch the screen to carry on.</source>
        <translation>
            <numerusform>Se cerrará en %n segundo. Toque la pantalla para continuar.</numerusform>
            <numerusform>Se cerrará en %n segundos. Toque la pantalla para continuar.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>TouchTestScreen</name>
    <message>
        <source>Touch test</source>
        <translation>Prueba táctil</translation>
    </message>
    <message>
        <source>Draw into each corner. The ink should stay under your finger.</source>
        <translation>Dibuje hasta cada esquina. El trazo debe seguir al dedo.</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>Borrar</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Atrás</translation>
    </message>
</context>
<context>
    <name>TurnOverScreen</name>
    <message>
        <source>Turn it over</source>
        <translation>Dele la vuelta</translation>
    </message>
    <message>
        <source>Lay the other side on the glass.</source>
        <translation>Ponga la otra cara sobre el cristal.</translation>
    </message>
    <message>
        <source>Keep the order and put it in the feeder, so that the back of the last sheet goes first.</source>
        <translation>Sin cambiar el orden, póngala en el alimentador de modo que entre primero el reverso de la última hoja.</translation>
    </message>
    <message>
        <source>Turn the whole stack over</source>
        <translation>Dé la vuelta a toda la pila</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Cancelar</translation>
    </message>
    <message>
        <source>No backs</source>
        <translation>Sin reversos</translation>
    </message>
    <message>
        <source>Scan the backs</source>
        <translation>Escanear reversos</translation>
    </message>
</context>
<context>
    <name>UnconfiguredScreen</name>
    <message>
        <source>This station is not set up yet</source>
        <translation>Este terminal aún no está configurado</translation>
    </message>
    <message>
        <source>An administrator runs this command. The station then starts by itself.</source>
        <translation>Un administrador debe ejecutar este comando. Después, el terminal arranca solo.</translation>
    </message>
</context>
<context>
    <name>WelcomeScreen</name>
    <message>
        <source>Hello, {name}</source>
        <translation>Hola, {name}</translation>
    </message>
    <message>
        <source>Hello</source>
        <translation>Hola</translation>
    </message>
    <message>
        <source>There is a document for you to read and sign.</source>
        <translation>Tiene un documento para leer y firmar.</translation>
    </message>
    <message>
        <source>We need your signature.</source>
        <translation>Necesitamos su firma.</translation>
    </message>
    <message>
        <source>Decline</source>
        <translation>Rechazar</translation>
    </message>
    <message>
        <source>Not me</source>
        <translation>No soy yo</translation>
    </message>
    <message>
        <source>Begin</source>
        <translation>Empezar</translation>
    </message>
</context>
<context>
    <name>WhyScreen</name>
    <message>
        <source>Back</source>
        <translation>Atrás</translation>
    </message>
    <message>
        <source>Would you rather not sign here?</source>
        <translation>¿Prefiere no firmar aquí?</translation>
    </message>
    <message>
        <source>Nothing has been signed.</source>
        <translation>No se ha firmado nada.</translation>
    </message>
    <message>
        <source>Sign on paper</source>
        <translation>Firmar en papel</translation>
    </message>
    <message>
        <source>Don’t sign</source>
        <translation>No firmar</translation>
    </message>
    <message>
        <source>Cancel this scan?</source>
        <translation>¿Cancelar este escaneo?</translation>
    </message>
    <message>
        <source>No pages will be sent.</source>
        <translation>No se enviará ninguna página.</translation>
    </message>
    <message>
        <source>Cancel the scan</source>
        <translation>Cancelar el escaneo</translation>
    </message>
    <message>
        <source>Ask for help</source>
        <translation>Pedir ayuda</translation>
    </message>
</context>
<context>
    <name>WorkingScreen</name>
    <message>
        <source>Saving…</source>
        <translation>Guardando…</translation>
    </message>
    <message>
        <source>One moment…</source>
        <translation>Un momento…</translation>
    </message>
</context>
</TS>
