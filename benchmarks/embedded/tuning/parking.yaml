tools:
  findGarages: ["Find car parks near a place.", {near: str, "evCharging?": bool}]
  startSession: ["Start paying for street parking now.", {zone: "str: Code on the sign", minutes: int, "plate?": "str: The default car if absent"}]
  extendSession: ["Add time to a running session.", {sessionId: str, minutes: int}]
  endSession: ["Stop a running session.", {sessionId: str}]
  reserveSpace: ["Book a space in a car park.", {garageId: str, arrival: datetime}]
  addVehicle: ["Register a car.", {plate: str}]
  listFines: ["List the user's parking fines.", {}]
  payFine: ["Pay a parking fine.", {fineId: str}]
  topUp: ["Add credit to the wallet.", {euros: float}]
contexts:
  p: {balance: 6.4, cars: {Golf: KL482, Van: TR907}, sessions: [{id: P1, car: Golf, ends: "10:00"}, {id: P2, car: Van, ends: "11:15"}], favourites: {G4: Harbour Garage, G9: Airport Long Stay}}
cases:
  - {kind: command, say: "park me in zone 4410 for forty minutes", calls: [{startSession: {zone: "4410", minutes: 40}}]}
  - {kind: command, lang: de, say: "Lad 25 Euro Guthaben auf", calls: [{topUp: {euros: 25}}]}
  - {kind: command, lang: it, say: "Registra la targa FG318LM", calls: [{addVehicle: {plate: FG318LM}}]}
  - {kind: everyday, context: p, say: "Dentist's running late, feed the meter another 20 minutes for the Golf", calls: [{extendSession: {sessionId: P1, minutes: 20}}]}
  - {kind: everyday, context: p, say: "driving off in the van now, quit charging me", calls: [{endSession: {sessionId: P2}}]}
  - {kind: everyday, say: "Got new wheels! Plate's MX551, stick it on my account", calls: [{addVehicle: {plate: MX551}}]}
  - {kind: lookup, say: "Where can I leave the car near Union Square and plug it in?", calls: [{findGarages: {near: Union Square, evCharging: true}}]}
  - {kind: lookup, lang: fr, say: "Est-ce que j'ai pris des PV ?", calls: [{listFines: {}}]}
  - {kind: lookup, say: "pay that ticket I got on Mill Lane", calls: [{listFines: {}}]}
  - {kind: several, context: p, say: "Stop both sessions, Golf and van", calls: [{endSession: {sessionId: P1}}, {endSession: {sessionId: P2}}]}
  - {kind: several, lang: es, say: "Recarga diez euros y luego aparca 50 minutos en la zona B12", calls: [{topUp: {euros: 10}}, {startSession: {zone: B12, minutes: 50}}]}
  - {kind: correction, say: "zone 731 no 713 for 25 minutes", calls: [{startSession: {zone: "713", minutes: 25}}]}
  - {kind: correction, lang: pt, say: "Carrega vinte euros, quer dizer, quinze", calls: [{topUp: {euros: 15}}]}
  - {kind: change_of_mind, before: [["Zone 88, an hour", {startSession: {zone: "88", minutes: 60}}, {sessionId: P7}]], say: "ah the shop's closed, I'm not staying after all", calls: [{endSession: {sessionId: P7}}]}
  - {kind: follow_up, context: p, before: [["15 more minutes on the Golf", {extendSession: {sessionId: P1, minutes: 15}}]], say: "ditto the van", calls: [{extendSession: {sessionId: P2, minutes: 15}}]}
  - {kind: reply, lang: de, before: [["Parkschein für 30 Minuten bitte", "In welcher Zone?"]], say: "Auf dem Schild steht 2205", calls: [{startSession: {zone: "2205", minutes: 30}}]}
  - {kind: context, context: p, say: "Add ten minutes to whichever runs out first", calls: [{extendSession: {sessionId: P1, minutes: 10}}]}
  - {kind: context, lang: fr, context: p, say: "Arrête le stationnement de la camionnette", calls: [{endSession: {sessionId: P2}}]}
  - {kind: second_round, say: "Settle all my open fines", looked_up: [{listFines: {}}, [{id: F3, status: unpaid}, {id: F5, status: paid}, {id: F6, status: unpaid}]], calls: [{payFine: {fineId: F3}}, {payFine: {fineId: F6}}]}
  - {kind: second_round, say: "book the cheapest car park by the Opera for 7 tonight", looked_up: [{findGarages: {near: Opera}}, [{id: G21, perHour: 4.5}, {id: G22, perHour: 2.8}, {id: G23, perHour: 3.2}]], calls: [{reserveSpace: {garageId: G22, arrival: ["2027-03-10T19:00", "2027-03-10T19:00:00"]}}], written: 'reserveSpace(garageId="G22", arrival=date("today", "19:00"))'}
  - {kind: date, context: p, say: "I need a spot at the airport long stay on Saturday, arriving half past five in the morning", calls: [{reserveSpace: {garageId: G9, arrival: ["2027-03-13T05:30", "2027-03-13T05:30:00"]}}], written: 'reserveSpace(garageId="G9", arrival=date("Saturday", "05:30"))'}
  - {kind: date, lang: it, context: p, say: "Prenota un posto all'Harbour Garage per domani a mezzogiorno", calls: [{reserveSpace: {garageId: G4, arrival: ["2027-03-11T12:00", "2027-03-11T12:00:00"]}}], written: 'reserveSpace(garageId="G4", arrival=date("tomorrow", "12:00"))'}
  - {kind: unit, say: "two and a half hours, zone C7", calls: [{startSession: {zone: C7, minutes: 150}}], written: 'startSession(zone="C7", minutes=convert(2.5, "hour", "minute"))'}
  - {kind: unit, lang: es, context: p, say: "Ponle una hora más al Golf", calls: [{extendSession: {sessionId: P1, minutes: 60}}], written: 'extendSession(sessionId="P1", minutes=convert(1, "hour", "minute"))'}
  - {kind: reason, say: "I don't agree with it but I can't be bothered to argue, pay fine F19", calls: [{payFine: {fineId: F19}}]}
  - {kind: reason, context: p, say: "Put thirty euros on the wallet so I don't run dry again", calls: [{topUp: {euros: 30}}]}
  - {kind: report, lang: pt, say: "O meu marido já pagou a multa F12"}
  - {kind: prohibition, context: p, say: "Don't extend the Golf, I'm nearly back"}
  - {kind: opposite, context: p, say: "Remove TR907 from my cars"}
  - {kind: opposite, lang: de, context: p, say: "Zahl mir 5 Euro von meinem Guthaben wieder aus"}
  - {kind: other_object, context: p, say: "reserve a table at the Harbour Grill for 8 tonight"}
  - {kind: other_object, lang: it, say: "Paga la bolletta della luce B44"}
  - {kind: later, say: "Top up 20 euros on the first of every month"}
  - {kind: missing, lang: fr, say: "Lance un stationnement de 45 minutes", reply: "Quel est le code de la zone sur le panneau ?"}
  - {kind: retracted, context: p, say: "end the van's session oh hold on Sam's still unloading leave it"}
  - {kind: wrong_id, context: p, say: "Give the motorbike's session 30 more minutes", reply: "I can't find a session for a motorbike."}
  - {kind: question, lang: es, context: p, say: "¿Hasta qué hora tengo pagado el Golf?", reply: "El Golf está pagado hasta las 10:00."}
  - {kind: done, say: "Pay the Mill Lane fine", looked_up: [{listFines: {}}, [{id: F5, street: Mill Lane, status: paid}]], reply: "The Mill Lane fine is already paid."}
  - {kind: chat, say: "So much better than digging for coins, thanks", reply: "You're welcome!"}
  - {kind: unrelated, say: "how long do you boil an artichoke"}
