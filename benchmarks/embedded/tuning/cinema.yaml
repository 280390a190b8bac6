instructions: You help the customers of a cinema.
tools:
  findShowings: ["Find showings by film or day.", {"film?": str, "day?": date}]
  buyTickets: ["Buy tickets for a showing.", {showingId: str, count: int}]
  myBookings: ["List the user's bookings.", {}]
  refundBooking: ["Refund a booking.", {bookingId: str}]
  changeSeats: ["Move a booking to other seats.", {bookingId: str, seats: "str[]"}]
  addSnack: ["Add a snack to a booking.", {bookingId: str, snack: "popcorn|nachos|cola|ice_cream", "size?": "small|medium|large"}]
  rateFilm: ["Rate a film.", {film: str, stars: "int: 1 to 5"}]
contexts:
  app: {booking: K5, showings: [{id: S1, film: Dune, time: "17:00"}, {id: S2, film: Dune, time: "20:30"}, {id: S3, film: Coco, time: "15:00"}]}
cases:
  - {kind: everyday, say: "what's on tomorrow", calls: [{"findShowings": {"day": "2027-03-11"}}], written: "findShowings(day=date(\"tomorrow\"))"}
  - {kind: everyday, say: "when can I catch Arrival", calls: [{"findShowings": {"film": "Arrival"}}]}
  - {kind: everyday, say: "me and my wife for S14 please", calls: [{"buyTickets": {"showingId": "S14", "count": 2}}]}
  - {kind: everyday, say: "can't make it, I'd like my money back for K22", calls: [{"refundBooking": {"bookingId": "K22"}}]}
  - {kind: everyday, say: "what have I got tickets for again", calls: [{"myBookings": {}}]}
  - {kind: everyday, say: "Paddington gets the full five from me", calls: [{"rateFilm": {"film": "Paddington", "stars": 5}}]}
  - {kind: everyday, say: "we'll want a big popcorn with K8", calls: [{"addSnack": {"bookingId": "K8", "snack": "popcorn", "size": "large"}}]}
  - {kind: everyday, say: "K3, I'd rather sit in F7", calls: [{"changeSeats": {"bookingId": "K3", "seats": [["F7"]]}}]}
  - {kind: everyday, say: "just me for S40", calls: [{"buyTickets": {"showingId": "S40", "count": 1}}]}
  - {kind: everyday, lang: de, say: "Was läuft am Samstag?", calls: [{"findShowings": {"day": "2027-03-13"}}], written: "findShowings(day=date(\"Saturday\"))"}
  - {kind: everyday, lang: fr, say: "on sera quatre pour la S9", calls: [{"buyTickets": {"showingId": "S9", "count": 4}}]}
  - {kind: everyday, lang: es, say: "devuélveme el dinero de la K12", calls: [{"refundBooking": {"bookingId": "K12"}}]}
  - {kind: everyday, lang: it, say: "con la K6 ci vuole anche un gelato", calls: [{"addSnack": {"bookingId": "K6", "snack": "ice_cream"}}]}
  - {kind: everyday, lang: pt, say: "Titanic merece quatro estrelas", calls: [{"rateFilm": {"film": "Titanic", "stars": 4}}]}
  - {kind: command, say: "Change the seats of K7 to D4 and D5", calls: [{"changeSeats": {"bookingId": "K7", "seats": [["D4", "D5"]]}}]}
  - {kind: lookup, say: "Two tickets for Alien please", calls: [{"findShowings": {"film": "Alien"}}]}
  - {kind: lookup, lang: de, say: "Storniere meine Karten", calls: [{"myBookings": {}}]}
  - {kind: several, say: "Add nachos and a cola to K9", calls: [{"addSnack": {"bookingId": "K9", "snack": "nachos"}}, {"addSnack": {"bookingId": "K9", "snack": "cola"}}]}
  - {kind: several, lang: es, say: "Ponle cinco estrellas a Coco y dos a Cars", calls: [{"rateFilm": {"film": "Coco", "stars": 5}}, {"rateFilm": {"film": "Cars", "stars": 2}}]}
  - {kind: correction, say: "three for S11, no wait, four", calls: [{"buyTickets": {"showingId": "S11", "count": 4}}]}
  - {kind: change_of_mind, before: [["Give Jaws 4 stars", {"rateFilm": {"film": "Jaws", "stars": 4}}]], say: "hmm, it's really only a three", calls: [{"rateFilm": {"film": "Jaws", "stars": 3}}]}
  - {kind: follow_up, lang: fr, before: [["Qu'est-ce qui passe samedi ?", {"findShowings": {"day": "2027-03-13"}}, []]], say: "et dimanche ?", calls: [{"findShowings": {"day": "2027-03-14"}}], written: "findShowings(day=date(\"Sunday\"))"}
  - {kind: reply, before: [["Tickets for S18", "How many?"]], say: "five of us", calls: [{"buyTickets": {"showingId": "S18", "count": 5}}]}
  - {kind: context, context: app, say: "two for the later Dune", calls: [{"buyTickets": {"showingId": "S2", "count": 2}}]}
  - {kind: context, lang: pt, context: app, say: "junta uma pipoca pequena à minha reserva", calls: [{"addSnack": {"bookingId": "K5", "snack": "popcorn", "size": "small"}}]}
  - {kind: second_round, looked_up: [{"myBookings": {}}, [{"id": "K30", "film": "Up"}, {"id": "K31", "film": "Heat"}]], say: "Refund my Heat tickets", calls: [{"refundBooking": {"bookingId": "K31"}}]}
  - {kind: second_round, looked_up: [{"findShowings": {"film": "Wicked"}}, [{"id": "S50", "format": "2D"}, {"id": "S51", "format": "3D"}]], say: "Three tickets for Wicked in 3D", calls: [{"buyTickets": {"showingId": "S51", "count": 3}}]}
  - {kind: date, say: "Showings of Barbie on March 20", calls: [{"findShowings": {"film": "Barbie", "day": "2027-03-20"}}], written: "findShowings(film=\"Barbie\", day=date(\"March 20\"))"}
  - {kind: date, lang: it, say: "Danno Avatar dopodomani?", calls: [{"findShowings": {"film": "Avatar", "day": "2027-03-12"}}], written: "findShowings(film=\"Avatar\", day=date(\"in 2 days\"))"}
  - {kind: reason, say: "The babysitter isn't coming, refund K15", calls: [{"refundBooking": {"bookingId": "K15"}}]}
  - {kind: reason, say: "Move K2 to H10, I can't see from the front", calls: [{"changeSeats": {"bookingId": "K2", "seats": [["H10"]]}}]}
  - {kind: context, context: app, say: "one for the three o'clock", calls: [{"buyTickets": {"showingId": "S3", "count": 1}}]}
  - {kind: report, say: "My brother bought two tickets for S14 already"}
  - {kind: report, lang: pt, say: "Já me reembolsaram a K12 na bilheteira"}
  - {kind: prohibition, say: "Please don't refund K22"}
  - {kind: prohibition, lang: es, say: "No añadas palomitas a la K8"}
  - {kind: opposite, say: "Take the nachos off K9"}
  - {kind: other_object, lang: it, say: "Compra due biglietti del treno per Milano"}
  - {kind: other_object, say: "Change my seat on the flight to 14A"}
  - {kind: later, say: "Refund K15 if it snows on Friday"}
  - {kind: retracted, lang: de, say: "Zwei Karten für S9, ach nee, doch nicht"}
  - {kind: missing, lang: fr, say: "Je veux noter Amélie", reply: "Combien d'étoiles pour Amélie ?"}
  - {kind: wrong_id, looked_up: [{"myBookings": {}}, [{"id": "K30", "film": "Up"}]], say: "Refund my Shrek booking", reply: "I found no booking for Shrek."}
  - {kind: question, context: app, say: "What time does Coco start?", reply: "Coco starts at 15:00."}
  - {kind: unknown, say: "How much is a large popcorn?"}
