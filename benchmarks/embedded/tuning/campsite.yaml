instructions: You work at the reception of a campsite.
tools:
  checkAvailability: ["Show free pitches for a night.", {night: date}]
  bookPitch: ["Book a pitch.", {guest: str, type: "tent|caravan|camper", arrival: date, nights: int}]
  findBooking: ["Find a guest's bookings.", {guest: str}]
  cancelBooking: ["Cancel a booking.", {bookingId: str}]
  setPower: ["Switch a pitch's electric hookup now.", {pitch: int, enabled: bool}]
  sellFirewood: ["Charge firewood to a pitch.", {pitch: int, kg: float}]
  reportFault: ["Report a fault to maintenance.", {facility: "showers|toilets|laundry|wifi|gate"}]
contexts:
  desk: {guests: [{name: Jansen, pitch: 12, booking: B40}, {name: Okoro, pitch: 7, booking: B41}]}
cases:
  - {kind: everyday, say: "pitch 9 would like some juice for their fridge, hook them up", calls: [{"setPower": {"pitch": 9, "enabled": true}}]}
  - {kind: everyday, say: "the barrier at the entrance won't lift", calls: [{"reportFault": {"facility": "gate"}}]}
  - {kind: everyday, say: "got any room tonight?", calls: [{"checkAvailability": {"night": "2027-03-10"}}], written: "checkAvailability(night=date(\"today\"))"}
  - {kind: everyday, say: "number 4 took ten kilos of logs", calls: [{"sellFirewood": {"pitch": 4, "kg": 10}}]}
  - {kind: everyday, say: "B17 aren't coming after all", calls: [{"cancelBooking": {"bookingId": "B17"}}]}
  - {kind: everyday, say: "nobody can get online", calls: [{"reportFault": {"facility": "wifi"}}]}
  - {kind: everyday, say: "kill the electric on twenty two", calls: [{"setPower": {"pitch": 22, "enabled": false}}]}
  - {kind: everyday, say: "do we have anything under Whitlock", calls: [{"findBooking": {"guest": "Whitlock"}}]}
  - {kind: everyday, say: "put Sue Park down for two nights from Friday, she's got a tent", calls: [{"bookPitch": {"guest": "Sue Park", "type": "tent", "arrival": "2027-03-12", "nights": 2}}], written: "bookPitch(guest=\"Sue Park\", type=\"tent\", arrival=date(\"Friday\"), nights=2)"}
  - {kind: everyday, lang: de, say: "Die Duschen bleiben eiskalt", calls: [{"reportFault": {"facility": "showers"}}]}
  - {kind: everyday, lang: fr, say: "la machine à laver est en panne", calls: [{"reportFault": {"facility": "laundry"}}]}
  - {kind: everyday, lang: es, say: "la parcela 5 se lleva ocho kilos de leña", calls: [{"sellFirewood": {"pitch": 5, "kg": 8}}]}
  - {kind: everyday, lang: it, say: "c'è posto domani notte?", calls: [{"checkAvailability": {"night": "2027-03-11"}}], written: "checkAvailability(night=date(\"tomorrow\"))"}
  - {kind: everyday, lang: pt, say: "corta a luz do lote 3", calls: [{"setPower": {"pitch": 3, "enabled": false}}]}
  - {kind: command, say: "Cancel booking B88", calls: [{"cancelBooking": {"bookingId": "B88"}}]}
  - {kind: lookup, say: "Cancel Greg Hale's stay", calls: [{"findBooking": {"guest": "Greg Hale"}}]}
  - {kind: lookup, lang: es, say: "¿Cuándo llega Ana Ruiz?", calls: [{"findBooking": {"guest": "Ana Ruiz"}}]}
  - {kind: several, say: "Power on for 14 and charge them 5 kg of firewood", calls: [{"setPower": {"pitch": 14, "enabled": true}}, {"sellFirewood": {"pitch": 14, "kg": 5}}]}
  - {kind: several, lang: de, say: "Storniere B2 und B3", calls: [{"cancelBooking": {"bookingId": "B2"}}, {"cancelBooking": {"bookingId": "B3"}}]}
  - {kind: correction, say: "power off on 16, I mean 18", calls: [{"setPower": {"pitch": 18, "enabled": false}}]}
  - {kind: change_of_mind, before: [["Power off on 6", {"setPower": {"pitch": 6, "enabled": false}}]], say: "no wait, they still need it", calls: [{"setPower": {"pitch": 6, "enabled": true}}]}
  - {kind: follow_up, lang: it, before: [["C'è posto venerdì?", {"checkAvailability": {"night": "2027-03-12"}}, {"free": 0}]], say: "e sabato?", calls: [{"checkAvailability": {"night": "2027-03-13"}}], written: "checkAvailability(night=date(\"Saturday\"))"}
  - {kind: reply, before: [["Charge 6 kg of firewood", "To which pitch?"]], say: "pitch eleven", calls: [{"sellFirewood": {"pitch": 11, "kg": 6}}]}
  - {kind: context, context: desk, say: "the Jansens want electricity", calls: [{"setPower": {"pitch": 12, "enabled": true}}]}
  - {kind: context, lang: fr, context: desk, say: "annule la réservation d'Okoro", calls: [{"cancelBooking": {"bookingId": "B41"}}]}
  - {kind: second_round, looked_up: [{"findBooking": {"guest": "Liv Berg"}}, [{"id": "B51", "arrival": "2027-03-19"}, {"id": "B52", "arrival": "2027-04-09"}]], say: "Cancel Liv Berg's April stay", calls: [{"cancelBooking": {"bookingId": "B52"}}]}
  - {kind: second_round, looked_up: [{"findBooking": {"guest": "Dan Roe"}}, [{"id": "B60", "pitch": 30}, {"id": "B61", "pitch": 31}]], say: "Switch on the power for both of Dan Roe's pitches", calls: [{"setPower": {"pitch": 30, "enabled": true}}, {"setPower": {"pitch": 31, "enabled": true}}]}
  - {kind: date, say: "Book Ian Moss a caravan pitch from June 4 for five nights", calls: [{"bookPitch": {"guest": "Ian Moss", "type": "caravan", "arrival": "2027-06-04", "nights": 5}}], written: "bookPitch(guest=\"Ian Moss\", type=\"caravan\", arrival=date(\"June 4\"), nights=5)"}
  - {kind: date, lang: pt, say: "Reserva três noites de tenda para Rita Sá a partir de amanhã", calls: [{"bookPitch": {"guest": "Rita Sá", "type": "tent", "arrival": "2027-03-11", "nights": 3}}], written: "bookPitch(guest=\"Rita Sá\", type=\"tent\", arrival=date(\"tomorrow\"), nights=3)"}
  - {kind: unit, say: "2500 grams of firewood for pitch 2", calls: [{"sellFirewood": {"pitch": 2, "kg": 2.5}}], written: "sellFirewood(pitch=2, kg=convert(2500, \"gram\", \"kilogram\"))"}
  - {kind: reason, say: "Their cable doesn't look safe, turn off power on 25", calls: [{"setPower": {"pitch": 25, "enabled": false}}]}
  - {kind: reason, say: "Report the toilets, I can't fix them myself", calls: [{"reportFault": {"facility": "toilets"}}]}
  - {kind: report, say: "I've already reported the showers to maintenance"}
  - {kind: report, lang: fr, say: "Marc a déjà coupé le courant de l'emplacement 8"}
  - {kind: prohibition, say: "Whatever you do, don't cut the power on 12"}
  - {kind: prohibition, lang: it, say: "Non cancellare la prenotazione B17"}
  - {kind: opposite, say: "Refund the firewood on pitch 4"}
  - {kind: other_object, lang: es, say: "Reserva una mesa para cuatro en la pizzería"}
  - {kind: later, say: "Turn the power off on pitch 9 at ten tonight"}
  - {kind: later, lang: pt, say: "Liga a luz do lote 3 quando eles chegarem amanhã"}
  - {kind: retracted, say: "Cancel B23, hmm no, leave it"}
  - {kind: missing, lang: de, say: "Buch Holz auf Platz 5", reply: "Wie viele Kilo Holz?"}
  - {kind: question, context: desk, say: "Which pitch is Okoro on?", reply: "Okoro is on pitch 7."}
  - {kind: done, looked_up: [{"findBooking": {"guest": "Una Bly"}}, [{"id": "B70", "status": "cancelled"}]], say: "Cancel Una Bly's booking", reply: "Una Bly's booking is already cancelled."}
  - {kind: unknown, say: "Are dogs allowed on the tent pitches?"}
