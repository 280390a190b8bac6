instructions: Assistant of an e-scooter sharing app.
tools:
  findScooters: ["Find free scooters nearby.", {"radiusM?": int}]
  startRide: ["Unlock a scooter and start riding now.", {scooterId: str}]
  endRide: ["End the current ride.", {}]
  ringBell: ["Make a scooter beep.", {scooterId: str}]
  setLights: ["Switch the lights.", {enabled: bool}]
  setSpeedLimit: ["Cap the speed.", {kmh: float}]
  topUp: ["Add money to the wallet.", {amount: float, currency: "str: ISO 4217"}]
  reportDamage: ["Report broken parts.", {scooterId: str, parts: {type: array, items: {type: string, enum: [brake, tire, light, handlebar]}}}]
  bookScooter: ["Reserve a scooter for a time.", {at: datetime}]
contexts:
  main: {riding: S40, battery: 62, wallet: 4.50 EUR}
cases:
  - {kind: everyday, say: "I'm here, all done with this thing", calls: [{"endRide": {}}]}
  - {kind: everyday, say: "can't see the road, it's pitch black", calls: [{"setLights": {"enabled": true}}]}
  - {kind: everyday, say: "I need wheels, anything around?", calls: [{"findScooters": {}}]}
  - {kind: everyday, say: "S19 should be here but I can't spot it, make it shout", calls: [{"ringBell": {"scooterId": "S19"}}]}
  - {kind: everyday, say: "stick twenty quid on my account", calls: [{"topUp": {"amount": 20, "currency": "GBP"}}]}
  - {kind: everyday, say: "don't let me go over fifteen k an hour", calls: [{"setSpeedLimit": {"kmh": 15}}]}
  - {kind: everyday, say: "hopping on S77", calls: [{"startRide": {"scooterId": "S77"}}]}
  - {kind: everyday, context: main, say: "this one's got a flat and it won't stop when I squeeze the lever", calls: [{"reportDamage": {"scooterId": "S40", "parts": [["tire", "brake"]]}}]}
  - {kind: everyday, lang: de, say: "Hau mal dreißig Franken aufs Guthaben", calls: [{"topUp": {"amount": 30, "currency": "CHF"}}]}
  - {kind: everyday, lang: fr, say: "je suis arrivée, on arrête le compteur", calls: [{"endRide": {}}]}
  - {kind: everyday, lang: es, say: "¿hay algo libre a menos de 200 metros?", calls: [{"findScooters": {"radiusM": 200}}]}
  - {kind: everyday, lang: it, say: "prendo l'S12, aprimelo", calls: [{"startRide": {"scooterId": "S12"}}]}
  - {kind: everyday, lang: pt, say: "já é dia, não preciso mais do farol", calls: [{"setLights": {"enabled": false}}]}
  - {kind: command, say: "Report S8's handlebar and light as broken", calls: [{"reportDamage": {"scooterId": "S8", "parts": [["handlebar", "light"]]}}]}
  - {kind: lookup, say: "unlock the closest one", calls: [{"findScooters": {}}]}
  - {kind: several, say: "unlock S3 and put the lights on", calls: [{"startRide": {"scooterId": "S3"}}, {"setLights": {"enabled": true}}]}
  - {kind: several, lang: de, say: "Licht aus und Fahrt beenden", calls: [{"setLights": {"enabled": false}}, {"endRide": {}}]}
  - {kind: correction, say: "add fifty, no, a hundred zloty", calls: [{"topUp": {"amount": 100, "currency": "PLN"}}]}
  - {kind: change_of_mind, before: [["Cap it at 10 km/h", {"setSpeedLimit": {"kmh": 10}}]], say: "that's too slow after all, 18", calls: [{"setSpeedLimit": {"kmh": 18}}]}
  - {kind: follow_up, lang: fr, before: [["Fais sonner S6", {"ringBell": {"scooterId": "S6"}}]], say: "encore une fois", calls: [{"ringBell": {"scooterId": "S6"}}]}
  - {kind: reply, before: [["top up", "How much?"]], say: "two hundred Swedish kronor", calls: [{"topUp": {"amount": 200, "currency": "SEK"}}]}
  - {kind: context, lang: es, context: main, say: "informa de que a este le falla el freno", calls: [{"reportDamage": {"scooterId": "S40", "parts": [["brake"]]}}]}
  - {kind: context, context: main, say: "beep mine", calls: [{"ringBell": {"scooterId": "S40"}}]}
  - {kind: second_round, looked_up: [{"findScooters": {}}, [{"id": "S51", "battery": 30}, {"id": "S52", "battery": 91}]], say: "unlock the one with the most charge", calls: [{"startRide": {"scooterId": "S52"}}]}
  - {kind: second_round, lang: it, looked_up: [{"findScooters": {}}, [{"id": "S1", "distanceM": 310}, {"id": "S2", "distanceM": 25}]], say: "fai suonare il più vicino", calls: [{"ringBell": {"scooterId": "S2"}}]}
  - {kind: date, say: "hold one for me tomorrow at quarter to eight in the morning", calls: [{"bookScooter": {"at": ["2027-03-11T07:45", "2027-03-11T07:45:00"]}}], written: "bookScooter(at=date(\"tomorrow\", \"07:45\"))"}
  - {kind: date, lang: pt, say: "reserva uma para sexta às 18h", calls: [{"bookScooter": {"at": ["2027-03-12T18:00", "2027-03-12T18:00:00"]}}], written: "bookScooter(at=date(\"Friday\", \"18:00\"))"}
  - {kind: unit, say: "anything within half a kilometre", calls: [{"findScooters": {"radiusM": 500}}], written: "findScooters(radiusM=convert(0.5, \"kilometer\", \"meter\"))"}
  - {kind: unit, say: "search a 2 km radius", calls: [{"findScooters": {"radiusM": 2000}}], written: "findScooters(radiusM=convert(2, \"kilometer\", \"meter\"))"}
  - {kind: reason, say: "don't end the ride, only kill the lights", calls: [{"setLights": {"enabled": false}}]}
  - {kind: reason, say: "limit 12 km/h, the cobbles are wet", calls: [{"setSpeedLimit": {"kmh": 12}}]}
  - {kind: report, say: "my brother topped up 10 euros yesterday"}
  - {kind: report, lang: it, say: "Ho già segnalato il freno di S8"}
  - {kind: prohibition, context: main, say: "don't end my ride, I'm just getting coffee"}
  - {kind: prohibition, lang: fr, say: "Ne déverrouille pas S5"}
  - {kind: opposite, say: "withdraw 10 euros from my wallet back to my card"}
  - {kind: opposite, lang: de, say: "Storniere meine Reservierung für morgen"}
  - {kind: other_object, say: "unlock my front door"}
  - {kind: other_object, say: "top up my phone's SIM with 15 euros"}
  - {kind: later, lang: es, say: "Termina el viaje dentro de veinte minutos"}
  - {kind: later, say: "lights on whenever I enter a tunnel"}
  - {kind: retracted, say: "ring S9, oh never mind there it is"}
  - {kind: missing, lang: pt, say: "Quero carregar a carteira", reply: "Qual valor e em que moeda?"}
  - {kind: question, context: main, say: "how's the battery", reply: "The battery is at 62%."}
  - {kind: unknown, say: "what's the fine for parking on the pavement"}
