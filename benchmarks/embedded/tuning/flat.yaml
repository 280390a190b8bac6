instructions: Voice assistant of a flat. Use name for one device, or room and type for several.
tools:
  flatSwitchOn: ["Switch something on.", {"name?": str, "room?": "living|bedroom|bath|hall|balcony", "type?": "lamp|plug"}]
  flatSwitchOff: ["Switch something off.", {"name?": str, "room?": "living|bedroom|bath|hall|balcony", "type?": "lamp|plug"}]
  flatAdjustLamp: ["Change how lamps look.", {"name?": str, "room?": "living|bedroom|bath|hall|balcony", "level?": "int: 1-100", "tone?": "warm|neutral|cold"}]
  flatMoveCover: ["Move a blind or awning.", {name: str, percentOpen: int}]
  flatPlayerPause: ["Pause the speaker.", {}]
  flatPlayerResume: ["Resume the speaker.", {}]
  flatPlayerNext: ["Next track.", {}]
  flatPlayerVolume: ["Speaker volume.", {percent: int}]
  flatVacuumRun: ["Start vacuuming.", {"room?": "living|bedroom|bath|hall|balcony", "power?": "quiet|turbo"}]
  flatVacuumDock: ["Send the vacuum to its base.", {}]
  flatTimerStart: ["Start a countdown.", {seconds: int, "label?": str}]
  flatAlarmSet: ["Set a one-time wake-up alarm.", {at: datetime}]
  flatGroceryAdd: ["Add to the grocery list.", {item: str, "quantity?": int}]
  flatGroceryShow: ["Read the grocery list, with entry ids.", {}]
  flatGroceryRemove: ["Remove a grocery entry.", {entryId: int}]
contexts:
  f:
    heardIn: bedroom
    devices:
      - {name: Sofa lamp, type: lamp, room: living, state: "on"}
      - {name: Globe, type: lamp, room: living, state: "on"}
      - {name: Reading lamp, type: lamp, room: bedroom, state: "on"}
      - {name: Paper lantern, type: lamp, room: bedroom, state: "on"}
      - {name: Humidifier, type: plug, room: bedroom, state: "off"}
      - {name: Towel heater, type: plug, room: bath, state: "off"}
      - {name: Iron, type: plug, room: hall, state: "on"}
      - {name: Fairy lights, type: lamp, room: balcony, state: "off"}
      - {name: Awning, room: balcony, percentOpen: 0}
      - {name: Roller blind, room: bedroom, percentOpen: 100}
    speaker: {state: playing, volume: 40, artist: Nina Simone}
    vacuum: {name: Dusty, state: docked}
cases:
  - {kind: command, context: f, say: "fairy lights on", calls: [{flatSwitchOn: {name: Fairy lights, room: [balcony, null], type: [lamp, null]}}]}
  - {kind: command, lang: it, context: f, say: "Accendi lo scaldasalviette", calls: [{flatSwitchOn: {name: Towel heater, room: [bath, null], type: [plug, null]}}]}
  - {kind: command, lang: pt, context: f, say: "Abre o toldo a setenta por cento", calls: [{flatMoveCover: {name: Awning, percentOpen: 70}}]}
  - {kind: everyday, context: f, say: "oh no I left the iron on, deal with it", calls: [{flatSwitchOff: {name: Iron, room: [hall, null], type: [plug, null]}}]}
  - {kind: everyday, lang: de, context: f, say: "Das Lied nervt, weg damit, anderes bitte", calls: [{flatPlayerNext: {}}]}
  - {kind: everyday, context: f, say: "The neighbours can see straight in, roller blind right down", calls: [{flatMoveCover: {name: Roller blind, percentOpen: 0}}]}
  - {kind: everyday, context: f, say: "Let Dusty loose on the hallway", calls: [{flatVacuumRun: {room: hall}}]}
  - {kind: lookup, lang: fr, context: f, say: "Qu'est-ce qu'il nous reste à acheter ?", calls: [{flatGroceryShow: {}}]}
  - {kind: lookup, context: f, say: "scratch the tofu from the groceries", calls: [{flatGroceryShow: {}}]}
  - {kind: several, context: f, say: "pause the music living room lamps off and humidifier on", calls: [{flatPlayerPause: {}}, {flatSwitchOff: {room: living, type: lamp}}, {flatSwitchOn: {name: Humidifier, room: [bedroom, null], type: [plug, null]}}]}
  - {kind: several, lang: es, context: f, say: "Apunta seis limones y pon el volumen al 25", calls: [{flatGroceryAdd: {item: [limones, limón, lemons, lemon], quantity: 6}}, {flatPlayerVolume: {percent: 25}}]}
  - {kind: correction, context: f, say: "Globe to cold white, no, warm", calls: [{flatAdjustLamp: {name: Globe, room: [living, null], tone: warm}}]}
  - {kind: correction, lang: pt, context: f, say: "Aspira o quarto, aliás, a sala", calls: [{flatVacuumRun: {room: living}}]}
  - {kind: change_of_mind, context: f, before: [["Add anchovies", {flatGroceryAdd: {item: anchovies}}, {entryId: 31}]], say: "wait, there's a tin in the cupboard, I don't need those", calls: [{flatGroceryRemove: {entryId: 31}}]}
  - {kind: change_of_mind, lang: fr, context: f, before: [["Passe l'aspirateur", {flatVacuumRun: {}}]], say: "Finalement non, qu'il rentre chez lui", calls: [{flatVacuumDock: {}}]}
  - {kind: follow_up, context: f, before: [["Pause", {flatPlayerPause: {}}]], say: "ok carry on", calls: [{flatPlayerResume: {}}]}
  - {kind: reply, context: f, before: [["Dim the sofa lamp", "To what level?"]], say: "fifteen or so", calls: [{flatAdjustLamp: {name: Sofa lamp, room: [living, null], level: 15}}]}
  - {kind: context, context: f, say: "all the lights off in this room", calls: [{flatSwitchOff: {room: bedroom, type: lamp}}]}
  - {kind: context, lang: de, context: f, say: "Mach die Musik zehn Prozentpunkte lauter", calls: [{flatPlayerVolume: {percent: 50}}]}
  - {kind: second_round, context: f, say: "Take the booze off the grocery list", looked_up: [{flatGroceryShow: {}}, [{entryId: 4, item: lager}, {entryId: 5, item: spinach}, {entryId: 8, item: red wine}, {entryId: 9, item: soap}]], calls: [{flatGroceryRemove: {entryId: 4}}, {flatGroceryRemove: {entryId: 8}}]}
  - {kind: date, context: f, say: "get me out of bed at quarter to seven tomorrow morning", calls: [{flatAlarmSet: {at: ["2027-03-11T06:45", "2027-03-11T06:45:00"]}}], written: 'flatAlarmSet(at=date("tomorrow", "06:45"))'}
  - {kind: date, lang: it, context: f, say: "Svegliami sabato mattina alle otto e mezza", calls: [{flatAlarmSet: {at: ["2027-03-13T08:30", "2027-03-13T08:30:00"]}}], written: 'flatAlarmSet(at=date("Saturday", "08:30"))'}
  - {kind: unit, context: f, say: "count down four and a half minutes", calls: [{flatTimerStart: {seconds: 270}}], written: 'flatTimerStart(seconds=convert(4.5, "minute", "second"))'}
  - {kind: unit, context: f, say: "Reading lamp as bright as it goes", calls: [{flatAdjustLamp: {name: Reading lamp, room: [bedroom, null], level: 100}}]}
  - {kind: reason, context: f, say: "Vacuum the living room on quiet, I don't want to wake the baby", calls: [{flatVacuumRun: {room: living, power: quiet}}]}
  - {kind: reason, context: f, say: "Leave the reading lamp, it's only the paper lantern I want off", calls: [{flatSwitchOff: {name: Paper lantern, room: [bedroom, null], type: [lamp, null]}}]}
  - {kind: report, lang: es, context: f, say: "Marta ya pasó la aspiradora por el salón"}
  - {kind: prohibition, context: f, say: "don't you dare skip this one"}
  - {kind: prohibition, lang: it, context: f, say: "Non aprire la tenda da sole, c'è vento"}
  - {kind: opposite, context: f, say: "Cancel tomorrow's seven o'clock alarm"}
  - {kind: other_object, lang: de, context: f, say: "Schalte bei meinem Handy das Roaming aus"}
  - {kind: other_object, context: f, say: "Add Tobias to my contacts"}
  - {kind: later, context: f, say: "humidifier on whenever the air drops below 40 percent"}
  - {kind: missing, lang: pt, context: f, say: "Põe um temporizador para a massa", reply: "De quanto tempo deve ser o temporizador?"}
  - {kind: retracted, context: f, say: "volume to eighty no forget it it's fine like this"}
  - {kind: wrong_id, context: f, say: "Lava lamp on, please", reply: "I can't find a lava lamp in the flat."}
  - {kind: question, lang: fr, context: f, say: "C'est qui qui chante, là ?", reply: "C'est Nina Simone."}
  - {kind: done, lang: es, context: f, say: "Quita el arroz de la lista", looked_up: [{flatGroceryShow: {}}, [{entryId: 2, item: tomates}, {entryId: 3, item: café}]], reply: "No hay arroz en la lista."}
  - {kind: chat, context: f, say: "Dusty really is the best flatmate I've had", reply: "Dusty is hard to beat!"}
  - {kind: unrelated, context: f, say: "what's a fair rent for a two bed in Leeds"}
