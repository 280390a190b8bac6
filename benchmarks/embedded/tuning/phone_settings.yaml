instructions: You control the settings of a phone.
tools:
  setRadio: ["Switch a connection.", {radio: "wifi|bluetooth|mobile_data|hotspot", enabled: bool}]
  setBrightness: ["Set screen brightness.", {percent: int}]
  setRinger: ["Set the ringer mode.", {mode: "sound|vibrate|silent"}]
  setFlashlight: ["Switch the flashlight.", {enabled: bool}]
  setScreenTimeout: ["Set the idle time before the screen locks.", {seconds: int}]
  doNotDisturb: ["Start Do Not Disturb now.", {until: datetime}]
  listPairedDevices: ["List paired Bluetooth devices.", {}]
  forgetDevice: ["Unpair a device.", {deviceId: str}]
  getBattery: ["Read the battery level.", {}]
contexts:
  paired: {brightness: 40, devices: [{id: bt1, name: Kitchen speaker}, {id: bt2, name: Car stereo}]}
cases:
  - {kind: everyday, say: "can't see a thing down here, give me some light", calls: [{"setFlashlight": {"enabled": true}}]}
  - {kind: everyday, say: "just buzz when someone calls", calls: [{"setRinger": {"mode": "vibrate"}}]}
  - {kind: everyday, say: "how much juice have I got left", calls: [{"getBattery": {}}]}
  - {kind: everyday, say: "screen as bright as it goes", calls: [{"setBrightness": {"percent": 100}}]}
  - {kind: everyday, say: "share my internet with the laptop", calls: [{"setRadio": {"radio": "hotspot", "enabled": true}}]}
  - {kind: everyday, say: "not a peep from calls, no buzzing either", calls: [{"setRinger": {"mode": "silent"}}]}
  - {kind: everyday, say: "ok found my keys, kill the torch", calls: [{"setFlashlight": {"enabled": false}}]}
  - {kind: everyday, say: "leave me in peace until 3 this afternoon", calls: [{"doNotDisturb": {"until": ["2027-03-10T15:00", "2027-03-10T15:00:00"]}}], written: "doNotDisturb(until=date(\"today\", \"15:00\"))"}
  - {kind: everyday, say: "I want to hear it when people ring again", calls: [{"setRinger": {"mode": "sound"}}]}
  - {kind: everyday, lang: de, say: "Reicht der Akku noch?", calls: [{"getBattery": {}}]}
  - {kind: everyday, lang: fr, say: "coupe la 4G", calls: [{"setRadio": {"radio": "mobile_data", "enabled": false}}]}
  - {kind: everyday, lang: es, say: "la pantalla a mitad de brillo", calls: [{"setBrightness": {"percent": 50}}]}
  - {kind: everyday, lang: it, say: "fammi luce", calls: [{"setFlashlight": {"enabled": true}}]}
  - {kind: everyday, lang: pt, say: "deixa o telemóvel só a vibrar", calls: [{"setRinger": {"mode": "vibrate"}}]}
  - {kind: command, say: "Set the screen timeout to 45 seconds", calls: [{"setScreenTimeout": {"seconds": 45}}]}
  - {kind: lookup, say: "Unpair my old earbuds", calls: [{"listPairedDevices": {}}]}
  - {kind: lookup, lang: fr, say: "Quels appareils sont associés ?", calls: [{"listPairedDevices": {}}]}
  - {kind: several, say: "wifi off, bluetooth on", calls: [{"setRadio": {"radio": "wifi", "enabled": false}}, {"setRadio": {"radio": "bluetooth", "enabled": true}}]}
  - {kind: several, lang: it, say: "Luminosità al 20 e metti silenzioso", calls: [{"setBrightness": {"percent": 20}}, {"setRinger": {"mode": "silent"}}]}
  - {kind: correction, say: "brightness seventy, no, sixty", calls: [{"setBrightness": {"percent": 60}}]}
  - {kind: change_of_mind, before: [["Wifi off", {"setRadio": {"radio": "wifi", "enabled": false}}]], say: "actually put it back on", calls: [{"setRadio": {"radio": "wifi", "enabled": true}}]}
  - {kind: follow_up, lang: de, before: [["Hotspot aus", {"setRadio": {"radio": "hotspot", "enabled": false}}]], say: "Bluetooth auch", calls: [{"setRadio": {"radio": "bluetooth", "enabled": false}}]}
  - {kind: reply, before: [["Change the brightness", "To what percentage?"]], say: "thirty five", calls: [{"setBrightness": {"percent": 35}}]}
  - {kind: context, context: paired, say: "sold the car, get rid of its pairing", calls: [{"forgetDevice": {"deviceId": "bt2"}}]}
  - {kind: context, context: paired, say: "ten points brighter than now", calls: [{"setBrightness": {"percent": 50}}]}
  - {kind: second_round, looked_up: [{"listPairedDevices": {}}, [{"id": "d1", "name": "Sony XM4"}, {"id": "d2", "name": "Garmin"}, {"id": "d3", "name": "Sony TV"}]], say: "Forget both Sony devices", calls: [{"forgetDevice": {"deviceId": "d1"}}, {"forgetDevice": {"deviceId": "d3"}}]}
  - {kind: second_round, lang: es, looked_up: [{"listPairedDevices": {}}, [{"id": "d4", "name": "Altavoz"}, {"id": "d5", "name": "Reloj"}]], say: "Desvincula el reloj", calls: [{"forgetDevice": {"deviceId": "d5"}}]}
  - {kind: date, say: "Do not disturb till 7 tomorrow morning", calls: [{"doNotDisturb": {"until": ["2027-03-11T07:00", "2027-03-11T07:00:00"]}}], written: "doNotDisturb(until=date(\"tomorrow\", \"07:00\"))"}
  - {kind: unit, say: "lock the screen after two idle minutes", calls: [{"setScreenTimeout": {"seconds": 120}}], written: "setScreenTimeout(seconds=convert(2, \"minute\", \"second\"))"}
  - {kind: unit, lang: pt, say: "Bloqueia o ecrã após cinco minutos sem uso", calls: [{"setScreenTimeout": {"seconds": 300}}], written: "setScreenTimeout(seconds=convert(5, \"minute\", \"second\"))"}
  - {kind: reason, say: "I don't want roaming charges, turn off mobile data", calls: [{"setRadio": {"radio": "mobile_data", "enabled": false}}]}
  - {kind: reason, say: "Brightness to 10, my eyes hurt", calls: [{"setBrightness": {"percent": 10}}]}
  - {kind: report, say: "I turned the hotspot off myself"}
  - {kind: report, lang: es, say: "Mi hija ya me activó el wifi"}
  - {kind: prohibition, say: "don't switch bluetooth off"}
  - {kind: prohibition, lang: de, say: "Stell das Handy bloß nicht auf lautlos"}
  - {kind: opposite, say: "Pair my new headphones"}
  - {kind: other_object, say: "Set the living room lamp's brightness to 30"}
  - {kind: later, say: "Turn wifi off every night at eleven"}
  - {kind: later, lang: fr, say: "Active le partage de connexion quand je serai dans le train"}
  - {kind: retracted, lang: it, say: "Accendi la torcia, anzi no, lascia stare"}
  - {kind: missing, say: "Change the screen timeout", reply: "After how many seconds should the screen lock?"}
  - {kind: wrong_id, looked_up: [{"listPairedDevices": {}}, [{"id": "d2", "name": "Garmin"}]], say: "Unpair the Fitbit", reply: "There's no Fitbit among the paired devices."}
  - {kind: question, lang: pt, context: paired, say: "Em quanto está o brilho?", reply: "O brilho está em 40%."}
  - {kind: chat, say: "This flashlight is really handy", reply: "Glad you find it useful!"}
