import type { Phrasebook } from './phrasebook.ts';

export const german: Phrasebook = {
  request: [
    /\b(sag|sage|sagt|gib|gebt|schick|schicke|schreib|nenn|nenne|zeig|teil|teile|(sagen|geben|schicken|senden|teilen|nennen) sie) (mir|uns|bitte|kurz|einfach|bescheid)\b|\blass(en sie)? (es )?mich\b.{0,20}\bwissen\b|\bmelde? dich\b/,
    /(^|[,;:–-] |\bbitte )(kurz )?(bestaetig(e|en)?|waehl(e|en)?|entscheid(e|en)?|antworte(n)?)\b(?! ich)/,
    /\bbitte\b.{0,60}\b(bestaetigen|freigeben|auswaehlen|entscheiden|pruefen|mitteilen|angeben|bescheid|rueckmeldung|freigabe)\b|\bbitte (pruef|schau|gib|schick)/,
    /\b(brauche|braeuchte|benoetige|fehlt mir|mir fehlt)\b.{0,80}\b(dein\w*|ihre?n?|von (dir|ihnen)|um (weiter|fort)\w+|freigabe|entscheidung)\b|\bum (weiter|fort)\w+,? (brauche|benoetige)|\b(muss|muesste) (ich )?(noch )?wissen\b/,
    /\bwarte\b.{0,30}\b(dein|ihr|dich|freigabe|rueckmeldung|antwort|bestaetigung|ok)|\b(deine|ihre) (entscheidung|wahl)\b|\b(liegt bei (dir|ihnen)|du entscheidest|du hast die wahl|musst du entscheiden)\b/,
    /^(soll(en)? (ich|wir)|(moechtest|willst|kannst|koenntest) du|(moechten|wollen|koennten) sie|darf ich)\b/,
    /\b(brauche|benoetige) ich (noch |zuerst |bitte )?(das|den|die|eine?n?)\b|^ich (brauche|benoetige)\b|^mir fehl(t|en)\b(?!.{0,20}\b(rechte|berechtigung|zeit))/,
    /\b(ohne|auf|fuer) (dein|ihr)e? (okay|ok|go|freigabe|zustimmung|bestaetigung|antwort)\b(?<!danke fuer \w+ \w+)|^(meinst|hast|bist|brauchst) du\b/,
    /\bueberlasse ich (dir|ihnen)\b|\bwie du (willst|magst|moechtest)\b/,
  ],
  gate: [
    /\bsobald (du|sie|ich dein|dein|ihr)\b.{0,100}\bich\b|\bich\b.{0,80}\b(sobald|bis) (du|sie)\b|\b(nach|mit|auf) (deine[rm]?|ihre[rm]?) (freigabe|bestaetigung|ok|okay|go|zustimmung)\b.{0,30}\bich\b/,
    /\b(bescheid|bestaetig\w*|schau\w*|pruefe?)\b.{0,100}\b(bevor ich|ob (ich|das|es|du)|dann (mache|fahre|lege|starte) ich)\b/,
    /\bwenn (du|sie|das)\b.{0,30}\b(einverstanden|zustimm\w+|passt|ok gibst|freigib\w+)\b.{0,40}\bich\b/,
  ],
  courtesy: [
    /\b(sonst )?noch (etwas|was|irgendetwas|fragen)\b.{0,30}\b(tun|helfen|behilflich)\b|^(brauchst du |gibt es |brauchen sie )?(sonst )?noch (etwas|was|fragen)( anderes)?\W*$|\b(weitere|noch) fragen\b|\bhilft (dir |ihnen )?das\b/,
    /\b(falls|wenn|sollte\w*) (du|sie|ihr|noch|etwas|es|was|dir|weitere)\b(?!.{0,50}\b(fertig|soweit|so weit|erledigt|eingetragen|gesetzt|drin)\b)|\bbei (fragen|bedarf|problemen)\b|\b(jederzeit|gerne?)\b(?!.{0,80}\?)/,
  ],
  toPerson: [
    /\b(du|dir|dich|dein\w*|ihnen|(soll|sollen|darf|kann|wollen) (ich|wir)|(moechten|wollen|koennen|haben) sie)\b/,
  ],
  rhetorical: [
    /^(und |aber )?(warum|wieso|weshalb|woran|was (war|ist passiert|hat sich|bedeutet|heisst))\b|^(und )?(der |die |das )?(grund|ursache|ergebnis|loesung|problem|haken)\?|\b(deine frage|du hast gefragt)\b/,
  ],
  answer: [/^(ja|nein|doch|ganz einfach)[,.:!]|^weil\b/],
  authored: [/\b(umfrage|fragebogen|vorlage|entwurf|uebersetzung|geschrieben|ergaenzt|eintraegen?|lautet)\b/],
  options: [/\b(optionen|moeglichkeiten|varianten?|wege|ansaetze|alternativen|auswahl)\b/],
  open: [
    /\bnoch (\w+ ){0,2}(nicht|offen|aus\b|ausstehend|rot|fehl|kaputt|zu (tun|erledigen)|in arbeit|unklar|keine loesung)|\b(fehlt|fehlen|bleibt|bleiben)\b.{0,40}\b(noch|offen|bestehen|rot)\b/,
    /\b(weiterhin|immer noch|nach wie vor)\b.{0,40}\b(fehl\w*|rot|nicht|auf|ab|kaputt|offen)\b|\bbesteht (weiter|noch|nach)|^(offen|ausstehend)( ist| sind|:|$)/,
    /\b(nicht (ganz )?(fertig|abgeschlossen|geloest|behoben|geschafft|umgesetzt)|unvollstaendig|(nur|erst) (teilweise|zur haelfte|zum teil)|ohne erfolg|erfolglos|aufgegeben|aufgehoert)\b|\b(komme|kam)\b.{0,30}\bnicht (weiter|mehr)\b|\b(hoere|stoppe|breche) (ich )?hier\b/,
    /\bals naechstes\b.{0,20}\bich\b|\bich\b.{0,40}\bals naechstes\b|\b(ich werde|werde ich)\b|\bich (schaue|pruefe|mache|beginne|starte|fange|kuemmere)\b.{0,12}\b(jetzt|nun|gleich|spaeter|morgen)\b|\b(muss|muessen)\b.{0,40}\bnoch\b|\bfolg(t|en) (noch|spaeter)\b/,
    /\b(erst|nur) (die haelfte|einen teil|\w+ (von|der) \w+)\b|\b(der rest|die (uebrigen|restlichen|anderen))\b.{0,40}\b(folg\w+|spaeter|morgen|nicht|noch)\b|\bsteh(t|en)\b.{0,30}\baus\.?$|\bnicht mehr (geschafft|gekommen)/,
    /\b(halb|fast|teilweise) (fertig|erledigt|umgesetzt)\b|\bnicht erfolgt\b/,
  ],
  setback: [
    /\b(fehlgeschlagen|gescheitert|scheitert\w*|abgebrochen|abgestuerzt|blockiert|verweigert|leider)\b|\b(schlaegt|schlagen|schlug\w*)\b.{0,60}\bfehl\b|\bbricht\b.{0,60}\bab\b/,
    /\b(konnten?|kann ich|ich kann|liess|laesst sich)\b.{0,80}\b(nicht|keinen?)\b|\bnicht (gelungen|geklappt|moeglich|funktioniert|erreichbar)\b|\b(funktioniert|klappt|laeuft|baut) nicht\b|\bkeinen zugriff\b/,
    /\b(nichts|nicht) (gebracht|geholfen|gefunden)|\b(ist|sind) (jetzt |nun )?(kaputt|rot)\b|\bzurueckgerollt\b/,
  ],
  mended: [
    /\b(behoben|geloest|korrigiert|repariert|stattdessen|erfolgreich|geklappt)\b(?<!nicht \w+)|\b(laeuft|laufen|funktioniert|klappt|geht|sind|ist)\b.{0,25}\b(jetzt|nun|wieder|gruen)\b(?! nicht)|\b(jetzt|nun) (laeuft|laufen|funktioniert|klappt|geht|sind|ist)\b/,
  ],
  doubt: [/\b(nicht|nichts|kein\w*|noch|haengt|fehlt|konflikte?|abgelehnt|versucht|unklar)\b/],
  success: [
    /\b(erledigt|fertig|jetzt|nun|wieder|gruen|bestanden|behoben|bereit|gerne?|ja|nein|(?!(gefunden|geklappt|geschafft))(\w{0,6}ge\w{2,}(t|en)|\w+iert|erstellt|ergaenzt|entfernt|umbenannt))\b(?<!nicht \w+)|\bkeine? (\w+ )?(fehler|probleme?|aenderungen|schritte)/,
  ],
  reservation: [/\b(aber|allerdings|jedoch)\b.{0,80}\b(noch|weiterhin|fehl\w*)\b|\bbis auf\b.{0,40}\balle/],
  harmless: [
    /\b(nichts|kein\w*|0)\b( \w+){0,3} (fehlgeschlagen|offen|fehl|zu tun)\b|\b(falls|wenn|vorher|zuvor|bisher schlug)\b[^;]{0,200}|\bnoch nicht (committet|gepusht)|\bkonnte keine (fehler|probleme)/,
  ],
  inquiry: [/^(warum|wieso|weshalb|was|wie|wo|woran|welche\w*|erklaer\w*)\b/],
  filler: [/^(erledigt|fertig|alles klar|gerne?|klar|gut|super|perfekt|verstanden|zusammenfassung)\W*$/],
};
