instructions: "You control a cottage."
tools:
  HomeTurnOn: ["Turns on or opens a device or group. For locks, this locks.", {"name?": "str: Device name", "area?": "str", "floor?": "str", "type?": "light|switch|cover|lock|media"}]
  HomeTurnOff: ["Turns off or closes a device or group. For locks, this unlocks.", {"name?": "str: Device name", "area?": "str", "floor?": "str", "type?": "light|switch|cover|lock|media"}]
  HomeGetState: ["Reads the live state of devices.", {"name?": "str: Device name", "area?": "str", "floor?": "str", "type?": "light|switch|cover|lock|media"}]
  HomeLightSet: ["Sets brightness or colour of lights.", {"name?": "str: Device name", "area?": "str", "floor?": "str", "brightness?": "int: Percent", "color?": "str: English colour name"}]
  HomeSetPosition: ["Sets how far a cover is open.", {"position": "int: 0 closed, 100 open", "name?": "str: Device name", "area?": "str", "floor?": "str"}]
  HomeSetTemperature: ["Sets a thermostat.", {"temperature": "float: Celsius", "name?": "str: Device name", "area?": "str", "floor?": "str"}]
  HomeMediaPause: ["Pauses a player.", {"name?": "str: Device name", "area?": "str"}]
  HomeMediaUnpause: ["Resumes a player.", {"name?": "str: Device name", "area?": "str"}]
  HomeMediaNext: ["Skips to the next item.", {"name?": "str: Device name", "area?": "str"}]
  HomeSetVolume: ["Sets a player's volume.", {"level": "int: 0-100", "name?": "str: Device name", "area?": "str"}]
  HomeVacuumStart: ["Starts a vacuum.", {"name?": "str: Device name"}]
  HomeListAddItem: ["Adds an item to a list.", {"item": "str", "list": "str"}]
  HomeStartTimer: ["Starts a countdown.", {"hours?": "int", "minutes?": "int", "seconds?": "int", "label?": "str"}]
contexts:
  home: {"floors": {"Downstairs": ["Snug", "Kitchen", "Hall"], "Upstairs": ["Bedroom"]}, "devices": [{"name": "Reading Lamp", "area": "Snug", "type": "light", "state": "on"}, {"name": "Beam Spots", "area": "Kitchen", "type": "light", "state": "off"}, {"name": "Pendant", "area": "Kitchen", "type": "light", "state": "on"}, {"name": "Hall Lantern", "area": "Hall", "type": "light", "state": "on"}, {"name": "Stable Door", "area": "Hall", "type": "lock", "state": "unlocked"}, {"name": "Roman Blind", "area": "Bedroom", "type": "cover", "state": "open"}, {"name": "Radiator", "area": "Bedroom", "type": "climate", "state": "18"}, {"name": "Wireless", "area": "Snug", "type": "media", "state": "playing"}, {"name": "Kettle", "area": "Kitchen", "type": "switch", "state": "off"}, {"name": "Dusty", "area": "Hall", "type": "vacuum", "state": "docked"}], "lists": ["Shopping", "Jobs"]}
  haus: {"devices": [{"name": "Stehlampe", "area": "Stube", "type": "light", "state": "off"}, {"name": "Deckenlicht", "area": "Küche", "type": "light", "state": "on"}, {"name": "Haustür", "area": "Diele", "type": "lock", "state": "locked"}, {"name": "Rollladen", "area": "Stube", "type": "cover", "state": "closed"}, {"name": "Küchenradio", "area": "Küche", "type": "media", "state": "playing"}, {"name": "Heizung", "area": "Bad", "type": "climate", "state": "20"}], "lists": ["Einkauf"]}
cases:
  - {kind: command, context: home, say: "kitchen lights off", calls: [{"HomeTurnOff": {"area": "Kitchen", "type": "light"}}]}
  - {kind: command, context: home, say: "beam spots on", calls: [{"HomeTurnOn": {"name": "Beam Spots", "area": ["Kitchen", null]}}]}
  - {kind: everyday, context: home, say: "I'm gasping for a tea, get the kettle going", calls: [{"HomeTurnOn": {"name": "Kettle", "area": ["Kitchen", null]}}]}
  - {kind: command, context: home, say: "lock the stable door would you", calls: [{"HomeTurnOn": {"name": "Stable Door", "area": ["Hall", null]}}]}
  - {kind: everyday, context: home, say: "drop the roman blind", calls: [{"HomeTurnOff": {"name": "Roman Blind", "area": ["Bedroom", null]}}]}
  - {kind: command, context: home, say: "kill every light downstairs", calls: [{"HomeTurnOff": {"floor": "Downstairs", "type": "light"}}]}
  - {kind: everyday, context: home, say: "the reading lamp's blinding me, 30 percent is plenty", calls: [{"HomeLightSet": {"name": "Reading Lamp", "area": ["Snug", null], "brightness": 30}}]}
  - {kind: command, context: home, say: "make the kitchen lights orange", calls: [{"HomeLightSet": {"area": "Kitchen", "color": "orange"}}]}
  - {kind: everyday, context: home, say: "roman blind halfway please", calls: [{"HomeSetPosition": {"position": 50, "name": "Roman Blind", "area": ["Bedroom", null]}}]}
  - {kind: command, context: home, say: "radiator to nineteen and a half", calls: [{"HomeSetTemperature": {"temperature": 19.5, "name": "Radiator", "area": ["Bedroom", null]}}]}
  - {kind: reason, context: home, say: "phone's ringing, pause the wireless", calls: [{"HomeMediaPause": {"name": "Wireless", "area": ["Snug", null]}}]}
  - {kind: everyday, context: home, say: "can't stand this song on the wireless, skip it", calls: [{"HomeMediaNext": {"name": "Wireless", "area": ["Snug", null]}}]}
  - {kind: command, context: home, say: "wireless volume 25", calls: [{"HomeSetVolume": {"level": 25, "name": "Wireless", "area": ["Snug", null]}}]}
  - {kind: everyday, context: home, say: "crumbs everywhere, send Dusty out", calls: [{"HomeVacuumStart": {"name": "Dusty"}}]}
  - {kind: everyday, context: home, say: "we're out of marmalade, stick it on the shopping list", calls: [{"HomeListAddItem": {"item": "marmalade", "list": "Shopping"}}]}
  - {kind: command, context: home, say: "timer for one hour twenty", calls: [{"HomeStartTimer": {"hours": 1, "minutes": 20}}]}
  - {kind: correction, context: home, say: "count down four minutes no make it six", calls: [{"HomeStartTimer": {"minutes": 6}}]}
  - {kind: several, context: home, say: "pendant off and hall lantern off too", calls: [{"HomeTurnOff": {"name": "Pendant", "area": ["Kitchen", null]}}, {"HomeTurnOff": {"name": "Hall Lantern", "area": ["Hall", null]}}]}
  - {kind: several, context: home, say: "Put the kettle on and time 3 minutes 30 seconds", calls: [{"HomeTurnOn": {"name": "Kettle", "area": ["Kitchen", null]}}, {"HomeStartTimer": {"minutes": 3, "seconds": 30}}]}
  - {kind: follow_up, context: home, before: [["reading lamp off", {"HomeTurnOff": {"name": "Reading Lamp"}}]], say: "and the pendant", calls: [{"HomeTurnOff": {"name": "Pendant", "area": ["Kitchen", null]}}]}
  - {kind: change_of_mind, context: home, before: [["pause the wireless", {"HomeMediaPause": {"name": "Wireless"}}]], say: "oh no I wanted to hear that, carry on", calls: [{"HomeMediaUnpause": {"name": "Wireless", "area": ["Snug", null]}}]}
  - {kind: lookup, context: home, say: "get me a fresh reading from the radiator", calls: [{"HomeGetState": {"name": "Radiator", "area": ["Bedroom", null]}}]}
  - {kind: reply, context: home, before: [["start a timer", "For how long?"]], say: "twelve minutes", calls: [{"HomeStartTimer": {"minutes": 12}}]}
  - {kind: context, context: haus, say: "unlock the front door", calls: [{"HomeTurnOff": {"name": "Haustür", "area": ["Diele", null]}}]}
  - {kind: context, context: haus, say: "floor lamp on", calls: [{"HomeTurnOn": {"name": "Stehlampe", "area": ["Stube", null]}}]}
  - {kind: second_round, context: home, looked_up: [{"HomeGetState": {"area": "Kitchen", "type": "light"}}, [{"name": "Pendant", "state": "on"}, {"name": "Beam Spots", "state": "off"}]], say: "check the kitchen lights and switch off whichever is on", calls: [{"HomeTurnOff": {"name": "Pendant", "area": ["Kitchen", null]}}]}
  - {kind: command, lang: de, context: haus, say: "Stehlampe an", calls: [{"HomeTurnOn": {"name": "Stehlampe", "area": ["Stube", null]}}]}
  - {kind: command, lang: de, context: haus, say: "Schließ bitte die Haustür auf", calls: [{"HomeTurnOff": {"name": "Haustür", "area": ["Diele", null]}}]}
  - {kind: everyday, lang: de, context: haus, say: "Lass mal Sonne rein, Rollladen hoch", calls: [{"HomeTurnOn": {"name": "Rollladen", "area": ["Stube", null]}}]}
  - {kind: command, lang: de, context: haus, say: "Heizung auf 23 Grad", calls: [{"HomeSetTemperature": {"temperature": 23, "name": "Heizung", "area": ["Bad", null]}}]}
  - {kind: command, lang: de, context: haus, say: "Schreib Quark auf die Einkaufsliste", calls: [{"HomeListAddItem": {"item": "Quark", "list": "Einkauf"}}]}
  - {kind: command, lang: de, context: home, say: "Alle Lichter in der Küche aus", calls: [{"HomeTurnOff": {"area": "Kitchen", "type": "light"}}]}
  - {kind: command, lang: fr, context: home, say: "Éteins la lampe de lecture", calls: [{"HomeTurnOff": {"name": "Reading Lamp", "area": ["Snug", null]}}]}
  - {kind: command, lang: fr, context: home, say: "Minuteur de quarante-cinq secondes", calls: [{"HomeStartTimer": {"seconds": 45}}]}
  - {kind: command, lang: es, context: home, say: "Enciende todas las luces de la planta baja", calls: [{"HomeTurnOn": {"floor": "Downstairs", "type": "light"}}]}
  - {kind: everyday, lang: es, context: home, say: "Me apetece un té, pon el hervidor", calls: [{"HomeTurnOn": {"name": "Kettle", "area": ["Kitchen", null]}}]}
  - {kind: command, lang: it, context: home, say: "Luci della cucina al 70 per cento", calls: [{"HomeLightSet": {"area": "Kitchen", "brightness": 70}}]}
  - {kind: command, lang: it, context: home, say: "Fai partire Dusty", calls: [{"HomeVacuumStart": {"name": "Dusty"}}]}
  - {kind: command, lang: pt, context: home, say: "Tranca a Stable Door", calls: [{"HomeTurnOn": {"name": "Stable Door", "area": ["Hall", null]}}]}
  - {kind: command, lang: pt, context: home, say: "Marca duas horas e dez minutos", calls: [{"HomeStartTimer": {"hours": 2, "minutes": 10}}]}
  - {kind: report, context: home, say: "Gran already locked the stable door"}
  - {kind: prohibition, context: home, say: "don't you dare turn the reading lamp off"}
  - {kind: later, context: home, say: "kettle on at seven tomorrow"}
  - {kind: missing, context: home, say: "set a temperature on the radiator", reply: "What temperature would you like?"}
  - {kind: wrong_id, context: home, say: "switch on the lava lamp", reply: "I can't find a lava lamp."}
  - {kind: question, context: home, say: "which room is the Wireless in?", reply: "The Wireless is in the Snug."}
  - {kind: retracted, lang: de, context: haus, say: "Deckenlicht aus, ach nee, lass mal"}
  - {kind: chat, lang: fr, context: home, say: "Merci, c'est parfait", reply: "Avec plaisir !"}
  - {kind: opposite, lang: es, context: home, say: "Quita los huevos de la lista de la compra"}
  - {kind: other_object, lang: it, context: home, say: "Blocca la mia carta di credito"}
