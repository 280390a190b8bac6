instructions: You operate an office building. Give device for a single device, or zone or level with kind for a group.
tools:
  bms_power: ["Switch equipment on or off.", {state: "on|off", "device?": "str: Device id", "zone?": str, "level?": int, "kind?": "light|fan|display"}]
  bms_dim: ["Dim lighting.", {percent: int, "device?": "str: Device id", "zone?": str, "level?": int}]
  bms_shade: ["Move blinds.", {open_percent: "int: 0 fully down, 100 fully up", "device?": "str: Device id", "zone?": str, "level?": int}]
  bms_climate: ["Set the climate of a zone.", {zone: str, "celsius?": float, "mode?": "heat|cool|eco"}]
  bms_lock: ["Lock a door.", {device: "str: Device id"}]
  bms_audio_volume: ["Set background music volume.", {zone: str, level: "int: 0 to 10"}]
  bms_audio_pause: ["Pause background music.", {"zone?": "str: All zones if absent"}]
  bms_robot_clean: ["Send the cleaning robot.", {zone: str, "start?": "datetime: Now if absent", "mop?": bool}]
  bms_vent_boost: ["Boost fresh air for a while.", {zone: str, minutes: int}]
  bms_alarms: ["List active equipment alarms.", {"level?": int}]
  bms_alarm_ack: ["Acknowledge an alarm.", {alarm_id: str}]
contexts:
  b:
    user_zone: Studio
    zones:
      Lobby: {level: 1, music: playing, devices: {L1: "reception light, on", L2: "wall washer light, on", D1: "main door, unlocked", S1: "welcome display, on"}}
      Canteen: {level: 1, music: playing, devices: {L3: "counter light, off", L4: "table light, off", F1: "extractor fan, off", D2: "delivery door, unlocked"}}
      Boardroom: {level: 2, celsius: 22, devices: {L5: "downlight, on", L6: "whiteboard light, on", S2: "projector, off", B1: "east blind, 100", B2: "south blind, 100"}}
      Studio: {level: 2, celsius: 20, devices: {L7: "track light, on", L8: "bench light, on", B3: "skylight blind, 0"}}
cases:
  - {kind: command, context: b, say: "Fire up the projector", calls: [{bms_power: {state: "on", device: S2, zone: [Boardroom, null], level: [2, null], kind: [display, null]}}]}
  - {kind: command, lang: de, context: b, say: "Alle Lichter auf Ebene 2 ausschalten", calls: [{bms_power: {state: "off", level: 2, kind: light}}]}
  - {kind: command, lang: es, context: b, say: "Cierra con llave la puerta principal", calls: [{bms_lock: {device: D1}}]}
  - {kind: command, context: b, say: "boardroom lights forty percent", calls: [{bms_dim: {percent: 40, zone: Boardroom, level: [2, null]}}]}
  - {kind: everyday, context: b, say: "Someone's cremated their toast, get the extractor going", calls: [{bms_power: {state: "on", device: F1, zone: [Canteen, null], level: [1, null], kind: [fan, null]}}]}
  - {kind: everyday, context: b, say: "can you hold the tunes in the lobby for a sec", calls: [{bms_audio_pause: {zone: Lobby}}]}
  - {kind: everyday, lang: fr, context: b, say: "On étouffe à la cantine, envoie de l'air frais pendant vingt minutes", calls: [{bms_vent_boost: {zone: Canteen, minutes: 20}}]}
  - {kind: lookup, context: b, say: "Anything acting up in the building this morning?", calls: [{bms_alarms: {}}]}
  - {kind: lookup, lang: pt, context: b, say: "Há alarmes ativos no nível 1?", calls: [{bms_alarms: {level: 1}}]}
  - {kind: several, context: b, say: "Lock the delivery door and then switch off the welcome display", calls: [{bms_lock: {device: D2}}, {bms_power: {state: "off", device: S1, zone: [Lobby, null], level: [1, null], kind: [display, null]}}]}
  - {kind: several, lang: it, context: b, say: "Musica a 3 nella lobby e a 6 in mensa", calls: [{bms_audio_volume: {zone: Lobby, level: 3}}, {bms_audio_volume: {zone: Canteen, level: 6}}]}
  - {kind: correction, context: b, say: "east blind all the way down, I mean the south one", calls: [{bms_shade: {open_percent: 0, device: B2, zone: [Boardroom, null], level: [2, null]}}]}
  - {kind: change_of_mind, context: b, before: [["Bench light off", {bms_power: {state: "off", device: L8}}]], say: "Oops, Priya still needs that one", calls: [{bms_power: {state: "on", device: L8, zone: [Studio, null], level: [2, null], kind: [light, null]}}]}
  - {kind: change_of_mind, lang: de, context: b, before: [["Lobby auf 24 Grad", {bms_climate: {zone: Lobby, celsius: 24}}]], say: "Hm, doch lieber nur 22", calls: [{bms_climate: {zone: Lobby, celsius: 22}}]}
  - {kind: follow_up, context: b, before: [["Put the canteen in eco mode", {bms_climate: {zone: Canteen, mode: eco}}]], say: "lobby too", calls: [{bms_climate: {zone: Lobby, mode: eco}}]}
  - {kind: reply, context: b, before: [["Lock the door", "The main door or the delivery door?"]], say: "the one the vans use", calls: [{bms_lock: {device: D2}}]}
  - {kind: reply, lang: es, context: b, before: [["Manda el robot a limpiar", "¿A qué zona?"]], say: "al comedor", calls: [{bms_robot_clean: {zone: Canteen}}]}
  - {kind: context, context: b, say: "make it 21 and a half in here", calls: [{bms_climate: {zone: Studio, celsius: 21.5}}]}
  - {kind: context, lang: fr, context: b, say: "Baisse toutes les lumières à 30 % là où je suis", calls: [{bms_dim: {percent: 30, zone: Studio, level: [2, null]}}]}
  - {kind: second_round, context: b, say: "Ack the filter alarms, leave the rest", looked_up: [{bms_alarms: {}}, [{id: A11, text: AHU1 filter clogged}, {id: A12, text: Lift stuck}, {id: A15, text: AHU3 filter clogged}]], calls: [{bms_alarm_ack: {alarm_id: A11}}, {bms_alarm_ack: {alarm_id: A15}}]}
  - {kind: date, context: b, say: "have the robot mop the lobby tomorrow at seven pm", calls: [{bms_robot_clean: {zone: Lobby, start: ["2027-03-11T19:00", "2027-03-11T19:00:00"], mop: true}}], written: 'bms_robot_clean(zone="Lobby", start=date("tomorrow", "19:00"), mop=True)'}
  - {kind: date, lang: pt, context: b, say: "Manda o robô limpar a cantina daqui a duas horas", calls: [{bms_robot_clean: {zone: Canteen, start: ["2027-03-10T11:30", "2027-03-10T11:30:00"]}}], written: 'bms_robot_clean(zone="Canteen", start=date("in 2 hours"))'}
  - {kind: unit, context: b, say: "Extra fresh air in the boardroom for an hour and a half", calls: [{bms_vent_boost: {zone: Boardroom, minutes: 90}}], written: 'bms_vent_boost(zone="Boardroom", minutes=convert(1.5, "hour", "minute"))'}
  - {kind: unit, context: b, say: "whiteboard light at three quarters", calls: [{bms_dim: {percent: 75, device: L6, zone: [Boardroom, null], level: [2, null]}}]}
  - {kind: reason, context: b, say: "The slides aren't readable with this sun, so drop all the boardroom blinds completely", calls: [{bms_shade: {open_percent: 0, zone: Boardroom, level: [2, null]}}]}
  - {kind: reason, context: b, say: "Lunch prep has started, canteen lights on please, no need for the fan", calls: [{bms_power: {state: "on", zone: Canteen, level: [1, null], kind: light}}]}
  - {kind: report, lang: it, context: b, say: "La porta principale la chiude a chiave il custode"}
  - {kind: prohibition, context: b, say: "Do not send the robot into the studio, there are cables everywhere"}
  - {kind: opposite, context: b, before: [["Lock the main door", {bms_lock: {device: D1}}]], say: "unlock it again, the courier's here"}
  - {kind: opposite, lang: de, context: b, say: "Nimm die Quittierung von Alarm A12 zurück"}
  - {kind: other_object, context: b, say: "Lock Darren's email account"}
  - {kind: later, context: b, say: "Lobby lights off every night at ten"}
  - {kind: missing, lang: es, context: b, say: "Cambia el volumen de la música del vestíbulo", reply: "¿A qué volumen, de 0 a 10?"}
  - {kind: missing, context: b, say: "set the track light to um", reply: "What brightness do you want for the track light?"}
  - {kind: retracted, context: b, say: "Raise the skylight blind, actually never mind, we're about to shoot"}
  - {kind: wrong_id, lang: fr, context: b, say: "Verrouille la porte de la salle des serveurs", reply: "Je ne trouve pas de porte pour la salle des serveurs."}
  - {kind: question, context: b, say: "Which level is the projector on?", reply: "The projector is on level 2, in the Boardroom."}
  - {kind: done, context: b, say: "acknowledge any alarms on level 2", looked_up: [{bms_alarms: {level: 2}}, []], reply: "There are no active alarms on level 2."}
  - {kind: chat, lang: pt, context: b, say: "Bom dia! A música da entrada está ótima hoje", reply: "Bom dia! Que bom que está a gostar."}
  - {kind: unrelated, context: b, say: "How many holiday days do I have left?"}
