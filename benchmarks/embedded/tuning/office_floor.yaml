instructions: "Facilities assistant for an office."
tools:
  bmsSwitchOn: ["Powers assets on, raises blinds, unlocks doors.", {"asset?": "str: One asset by name", "zone?": "str", "storey?": "str", "category?": "lighting|blind|door|av|fan|socket"}]
  bmsSwitchOff: ["Powers assets off, lowers blinds, locks doors.", {"asset?": "str: One asset by name", "zone?": "str", "storey?": "str", "category?": "lighting|blind|door|av|fan|socket"}]
  bmsReadState: ["Live telemetry: power draw, faults, runtime.", {"asset?": "str: One asset by name", "zone?": "str", "storey?": "str", "category?": "lighting|blind|door|av|fan|socket"}]
  bmsSetLighting: ["Sets the light level.", {"level": "int: Percent", "asset?": "str: One asset by name", "zone?": "str", "storey?": "str"}]
  bmsSetBlind: ["Puts blinds at an intermediate position.", {"openPercent": "int", "asset?": "str: One asset by name", "zone?": "str", "storey?": "str"}]
  bmsSetSetpoint: ["Sets the HVAC target.", {"celsius": "float", "asset?": "str: One asset by name", "zone?": "str", "storey?": "str", "mode?": "heat|cool|auto"}]
  bmsSetFanSpeed: ["Sets fan speed.", {"speed": "low|medium|high", "asset?": "str: One asset by name", "zone?": "str", "storey?": "str"}]
  bmsAvPause: ["Pauses playback.", {"asset?": "str: One asset by name", "zone?": "str"}]
  bmsAvResume: ["Resumes playback.", {"asset?": "str: One asset by name", "zone?": "str"}]
  bmsAvVolume: ["Sets volume.", {"volume": "int", "asset?": "str: One asset by name", "zone?": "str"}]
  bmsSupplyListAdd: ["Adds to the supplies list.", {"item": "str", "quantity?": "int"}]
  bmsStartCountdown: ["Starts a meeting timer.", {"hours?": "int", "minutes?": "int", "seconds?": "int"}]
contexts:
  office: {"storeys": {"Level 3": ["Reception", "Boardroom"], "Level 4": ["Open Plan", "Pantry"]}, "assets": {"Panel A": {"zone": "Open Plan", "category": "lighting", "now": "on"}, "Panel B": {"zone": "Open Plan", "category": "lighting", "now": "on"}, "Logo Wall": {"zone": "Reception", "category": "lighting", "now": "off"}, "Main Entrance": {"zone": "Reception", "category": "door", "now": "locked"}, "Projector": {"zone": "Boardroom", "category": "av", "now": "off"}, "Glare Blind": {"zone": "Boardroom", "category": "blind", "now": "open"}, "Boardroom AC": {"zone": "Boardroom", "category": "hvac", "now": "22"}, "Extractor": {"zone": "Pantry", "category": "fan", "now": "off"}, "Lobby Music": {"zone": "Reception", "category": "av", "now": "playing"}, "Dishwasher": {"zone": "Pantry", "category": "socket", "now": "off"}}}
  milano: {"assets": {"Faretti": {"zone": "Sala Riunioni", "category": "lighting", "now": "off"}, "Tenda": {"zone": "Sala Riunioni", "category": "blind", "now": "open"}, "Stampante": {"zone": "Segreteria", "category": "socket", "now": "on"}, "Clima": {"zone": "Segreteria", "category": "hvac", "now": "24"}, "Porta Vetri": {"zone": "Ingresso", "category": "door", "now": "locked"}, "Filodiffusione": {"zone": "Ingresso", "category": "av", "now": "playing"}}}
cases:
  - {kind: command, context: office, say: "projector on", calls: [{"bmsSwitchOn": {"asset": "Projector", "zone": ["Boardroom", null]}}]}
  - {kind: everyday, context: office, say: "courier's waiting, unlock the main entrance", calls: [{"bmsSwitchOn": {"asset": "Main Entrance", "zone": ["Reception", null]}}]}
  - {kind: reason, context: office, say: "last one out, lock the main entrance", calls: [{"bmsSwitchOff": {"asset": "Main Entrance", "zone": ["Reception", null]}}]}
  - {kind: command, context: office, say: "open plan lights off", calls: [{"bmsSwitchOff": {"zone": "Open Plan", "category": "lighting"}}]}
  - {kind: command, context: office, say: "Please switch off all lighting on level 4.", calls: [{"bmsSwitchOff": {"storey": "Level 4", "category": "lighting"}}]}
  - {kind: everyday, context: office, say: "nobody can read the slides, glare blind down", calls: [{"bmsSwitchOff": {"asset": "Glare Blind", "zone": ["Boardroom", null]}}]}
  - {kind: command, context: office, say: "glare blind thirty percent open", calls: [{"bmsSetBlind": {"openPercent": 30, "asset": "Glare Blind", "zone": ["Boardroom", null]}}]}
  - {kind: command, context: office, say: "panel b to 55", calls: [{"bmsSetLighting": {"level": 55, "asset": "Panel B", "zone": ["Open Plan", null]}}]}
  - {kind: everyday, context: office, say: "open plan lighting at half, people have headaches", calls: [{"bmsSetLighting": {"level": 50, "zone": "Open Plan"}}]}
  - {kind: command, context: office, say: "boardroom AC cool to 20", calls: [{"bmsSetSetpoint": {"celsius": 20, "asset": "Boardroom AC", "zone": ["Boardroom", null], "mode": "cool"}}]}
  - {kind: everyday, context: office, say: "someone microwaved fish, extractor on high", calls: [{"bmsSetFanSpeed": {"speed": "high", "asset": "Extractor", "zone": ["Pantry", null]}}]}
  - {kind: command, context: office, say: "pause lobby music", calls: [{"bmsAvPause": {"asset": "Lobby Music", "zone": ["Reception", null]}}]}
  - {kind: correction, context: office, say: "lobby music volume thirty sorry thirteen", calls: [{"bmsAvVolume": {"volume": 13, "asset": "Lobby Music", "zone": ["Reception", null]}}]}
  - {kind: everyday, context: office, say: "we're out of staples, note that for the supply order", calls: [{"bmsSupplyListAdd": {"item": "staples"}}]}
  - {kind: command, context: office, say: "put 12 whiteboard markers on the supplies list", calls: [{"bmsSupplyListAdd": {"item": "whiteboard markers", "quantity": 12}}]}
  - {kind: everyday, context: office, say: "everyone gets two minutes thirty, start the clock", calls: [{"bmsStartCountdown": {"minutes": 2, "seconds": 30}}]}
  - {kind: command, context: office, say: "countdown 1 hr 45", calls: [{"bmsStartCountdown": {"hours": 1, "minutes": 45}}]}
  - {kind: lookup, context: office, say: "is the dishwasher reporting any faults", calls: [{"bmsReadState": {"asset": "Dishwasher", "zone": ["Pantry", null]}}]}
  - {kind: lookup, context: office, say: "how much power are the level 4 lights drawing", calls: [{"bmsReadState": {"storey": "Level 4", "category": "lighting"}}]}
  - {kind: several, context: office, say: "clients are here: logo wall on, projector on", calls: [{"bmsSwitchOn": {"asset": "Logo Wall", "zone": ["Reception", null]}}, {"bmsSwitchOn": {"asset": "Projector", "zone": ["Boardroom", null]}}]}
  - {kind: follow_up, context: office, before: [["panel A off", {"bmsSwitchOff": {"asset": "Panel A"}}]], say: "B as well", calls: [{"bmsSwitchOff": {"asset": "Panel B", "zone": ["Open Plan", null]}}]}
  - {kind: change_of_mind, context: office, before: [["pause the lobby music", {"bmsAvPause": {"asset": "Lobby Music"}}]], say: "call's over, let it play again", calls: [{"bmsAvResume": {"asset": "Lobby Music", "zone": ["Reception", null]}}]}
  - {kind: second_round, context: office, looked_up: [{"bmsReadState": {"zone": "Open Plan", "category": "lighting"}}, [{"asset": "Panel A", "fault": "none"}, {"asset": "Panel B", "fault": "flicker"}]], say: "turn off any open plan light that has a fault", calls: [{"bmsSwitchOff": {"asset": "Panel B", "zone": ["Open Plan", null]}}]}
  - {kind: context, context: milano, say: "shut down the printer", calls: [{"bmsSwitchOff": {"asset": "Stampante", "zone": ["Segreteria", null]}}]}
  - {kind: reply, context: office, before: [["change the extractor speed", "Low, medium or high?"]], say: "medium", calls: [{"bmsSetFanSpeed": {"speed": "medium", "asset": "Extractor", "zone": ["Pantry", null]}}]}
  - {kind: command, lang: it, context: milano, say: "Accendi i faretti", calls: [{"bmsSwitchOn": {"asset": "Faretti", "zone": ["Sala Riunioni", null]}}]}
  - {kind: command, lang: it, context: milano, say: "Sblocca la porta a vetri", calls: [{"bmsSwitchOn": {"asset": "Porta Vetri", "zone": ["Ingresso", null]}}]}
  - {kind: everyday, lang: it, context: milano, say: "Si muore di caldo, metti il clima a 21", calls: [{"bmsSetSetpoint": {"celsius": 21, "asset": "Clima", "zone": ["Segreteria", null], "mode": ["cool", null]}}]}
  - {kind: several, lang: it, context: milano, say: "Abbassa la tenda e metti i faretti al 30", calls: [{"bmsSwitchOff": {"asset": "Tenda", "zone": ["Sala Riunioni", null]}}, {"bmsSetLighting": {"level": 30, "asset": "Faretti", "zone": ["Sala Riunioni", null]}}]}
  - {kind: command, lang: it, context: milano, say: "filodiffusione in pausa", calls: [{"bmsAvPause": {"asset": "Filodiffusione", "zone": ["Ingresso", null]}}]}
  - {kind: command, lang: de, context: office, say: "Beamer bitte einschalten", calls: [{"bmsSwitchOn": {"asset": "Projector", "zone": ["Boardroom", null]}}]}
  - {kind: command, lang: de, context: office, say: "Auf Ebene 3 alle Lichter an", calls: [{"bmsSwitchOn": {"storey": "Level 3", "category": "lighting"}}]}
  - {kind: command, lang: fr, context: office, say: "Verrouille l'entrée principale", calls: [{"bmsSwitchOff": {"asset": "Main Entrance", "zone": ["Reception", null]}}]}
  - {kind: lookup, lang: fr, context: office, say: "Combien consomme le projecteur en ce moment ?", calls: [{"bmsReadState": {"asset": "Projector", "zone": ["Boardroom", null]}}]}
  - {kind: command, lang: es, context: office, say: "Pon el extractor a velocidad baja", calls: [{"bmsSetFanSpeed": {"speed": "low", "asset": "Extractor", "zone": ["Pantry", null]}}]}
  - {kind: command, lang: es, context: office, say: "Apunta 5 grapadoras en la lista de material", calls: [{"bmsSupplyListAdd": {"item": "grapadoras", "quantity": 5}}]}
  - {kind: command, lang: pt, context: office, say: "Contagem regressiva de quinze minutos", calls: [{"bmsStartCountdown": {"minutes": 15}}]}
  - {kind: command, lang: pt, context: office, say: "Liga a máquina de lavar louça", calls: [{"bmsSwitchOn": {"asset": "Dishwasher", "zone": ["Pantry", null]}}]}
  - {kind: everyday, context: office, say: "light up the logo wall", calls: [{"bmsSwitchOn": {"asset": "Logo Wall", "zone": ["Reception", null]}}]}
  - {kind: reason, context: office, say: "don't touch the blind, I only need the boardroom AC at 23", calls: [{"bmsSetSetpoint": {"celsius": 23, "asset": "Boardroom AC", "zone": ["Boardroom", null]}}]}
  - {kind: report, context: office, say: "the cleaners turned Panel A off last night"}
  - {kind: later, context: office, say: "lock the main entrance at 7pm"}
  - {kind: other_object, context: office, say: "unlock my email account"}
  - {kind: wrong_id, context: office, say: "power up the 3D printer", reply: "I can't find a 3D printer here."}
  - {kind: question, context: office, say: "which level is the pantry on", reply: "The Pantry is on Level 4."}
  - {kind: opposite, context: office, say: "cancel the countdown"}
  - {kind: missing, lang: de, context: office, say: "Ändere die Lautstärke der Lobby Music", reply: "Auf welche Lautstärke?"}
  - {kind: prohibition, lang: it, context: milano, say: "Non spegnere la stampante"}
  - {kind: retracted, lang: fr, context: office, say: "Allume le projecteur, ah non, laisse tomber"}
  - {kind: unknown, lang: es, context: office, say: "¿A qué hora cierra el edificio?"}
