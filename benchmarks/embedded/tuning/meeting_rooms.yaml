instructions: "You book meeting rooms in an office."
tools:
  bookRoom: ["Book a room once.", {room: "str", start: "datetime", "minutes?": "int"}]
  myBookings: ["List the user's bookings.", {}]
  cancelBooking: ["Cancel a booking.", {bookingId: "str"}]
  extendBooking: ["Make a booking longer.", {bookingId: "str", minutes: "int"}]
  checkIn: ["Confirm presence for a booking.", {bookingId: "str"}]
  roomInfo: ["Get seats and equipment of a room.", {room: "str"}]
  reportIssue: ["Report a fault in a room.", {room: "str", category: "projector|wifi|temperature|cleaning"}]
  orderCatering: ["Order catering for a booking.", {bookingId: "str", kind: "coffee|lunch", people: "int"}]
contexts:
  main: {current: {id: "R50", room: "Kyoto", ends: "10:00"}, upcoming: [{id: "R52", room: "Lima", title: "Sales sync"}, {id: "R58", room: "Oslo", title: "Interview"}]}
cases:
  - {kind: everyday, say: "it's freezing in Oslo", calls: [{reportIssue: {room: "Oslo", category: "temperature"}}]}
  - {kind: everyday, say: "crumbs and dirty cups all over Lima", calls: [{reportIssue: {room: "Lima", category: "cleaning"}}]}
  - {kind: everyday, say: "how many bodies fit in Kyoto", calls: [{roomInfo: {room: "Kyoto"}}]}
  - {kind: everyday, say: "R21 is running over, buy us fifteen minutes", calls: [{extendBooking: {bookingId: "R21", minutes: 15}}]}
  - {kind: everyday, say: "we won't be needing R33", calls: [{cancelBooking: {bookingId: "R33"}}]}
  - {kind: everyday, say: "six of us in R40 and we'll need caffeine", calls: [{orderCatering: {bookingId: "R40", kind: "coffee", people: 6}}]}
  - {kind: everyday, lang: "de", say: "Der Beamer in Lima bleibt schwarz", calls: [{reportIssue: {room: "Lima", category: "projector"}}]}
  - {kind: everyday, lang: "fr", say: "Impossible d'avoir du wifi dans la salle Oslo", calls: [{reportIssue: {room: "Oslo", category: "wifi"}}]}
  - {kind: everyday, lang: "es", say: "¿Qué salas tengo pilladas?", calls: [{myBookings: {}}]}
  - {kind: everyday, lang: "it", say: "Siamo arrivati per R18, segnaci presenti", calls: [{checkIn: {bookingId: "R18"}}]}
  - {kind: everyday, lang: "pt", say: "A sala Kyoto está um forno", calls: [{reportIssue: {room: "Kyoto", category: "temperature"}}]}
  - {kind: change_of_mind, say: "actually we don't need it", calls: [{cancelBooking: {bookingId: "R61"}}], before: [["book Oslo today at 3pm", {bookRoom: {room: "Oslo", start: "2027-03-10T15:00"}}, {id: "R61"}]]}
  - {kind: change_of_mind, say: "ten wasn't enough, another twenty", calls: [{extendBooking: {bookingId: "R21", minutes: 20}}], before: [["extend R21 by ten minutes", {extendBooking: {bookingId: "R21", minutes: 10}}]]}
  - {kind: change_of_mind, lang: "fr", say: "Finalement non, libère-la", calls: [{cancelBooking: {bookingId: "R64"}}], before: [["Réserve Lima demain à 9h", {bookRoom: {room: "Lima", start: "2027-03-11T09:00"}}, {id: "R64"}]]}
  - {kind: date, say: "grab Kyoto tomorrow at 2pm", calls: [{bookRoom: {room: "Kyoto", start: ["2027-03-11T14:00", "2027-03-11T14:00:00"]}}], written: "bookRoom(room=\"Kyoto\", start=date(\"tomorrow\", \"14:00\"))"}
  - {kind: date, say: "Lima Friday ten am for 45 minutes", calls: [{bookRoom: {room: "Lima", start: ["2027-03-12T10:00", "2027-03-12T10:00:00"], minutes: 45}}], written: "bookRoom(room=\"Lima\", start=date(\"Friday\", \"10:00\"), minutes=45)"}
  - {kind: date, lang: "de", say: "Ich brauche Oslo am Montag um 11 Uhr", calls: [{bookRoom: {room: "Oslo", start: ["2027-03-15T11:00", "2027-03-15T11:00:00"]}}], written: "bookRoom(room=\"Oslo\", start=date(\"Monday\", \"11:00\"))"}
  - {kind: date, lang: "es", say: "Resérvame Lima el 18 de marzo a las 16:00", calls: [{bookRoom: {room: "Lima", start: ["2027-03-18T16:00", "2027-03-18T16:00:00"]}}], written: "bookRoom(room=\"Lima\", start=date(\"March 18\", \"16:00\"))"}
  - {kind: second_round, say: "drop all my bookings tomorrow", calls: [{cancelBooking: {bookingId: "R70"}}, {cancelBooking: {bookingId: "R71"}}], looked_up: [{myBookings: {}}, [{id: "R70", room: "Oslo", title: "Standup", start: "2027-03-11T09:00"}, {id: "R71", room: "Lima", title: "Retro", start: "2027-03-11T15:00"}, {id: "R75", room: "Oslo", title: "Workshop", start: "2027-03-16T11:00"}]]}
  - {kind: second_round, say: "lunch for eight at my workshop", calls: [{orderCatering: {bookingId: "R75", kind: "lunch", people: 8}}], looked_up: [{myBookings: {}}, [{id: "R70", room: "Oslo", title: "Standup", start: "2027-03-11T09:00"}, {id: "R71", room: "Lima", title: "Retro", start: "2027-03-11T15:00"}, {id: "R75", room: "Oslo", title: "Workshop", start: "2027-03-16T11:00"}]]}
  - {kind: second_round, say: "add 10 minutes to each of my Oslo bookings", calls: [{extendBooking: {bookingId: "R70", minutes: 10}}, {extendBooking: {bookingId: "R75", minutes: 10}}], looked_up: [{myBookings: {}}, [{id: "R70", room: "Oslo", title: "Standup", start: "2027-03-11T09:00"}, {id: "R71", room: "Lima", title: "Retro", start: "2027-03-11T15:00"}, {id: "R75", room: "Oslo", title: "Workshop", start: "2027-03-16T11:00"}]]}
  - {kind: second_round, lang: "it", say: "Cancella la mia prenotazione della sala Lima", calls: [{cancelBooking: {bookingId: "R71"}}], looked_up: [{myBookings: {}}, [{id: "R70", room: "Oslo", title: "Standup", start: "2027-03-11T09:00"}, {id: "R71", room: "Lima", title: "Retro", start: "2027-03-11T15:00"}, {id: "R75", room: "Oslo", title: "Workshop", start: "2027-03-16T11:00"}]]}
  - {kind: lookup, say: "cancel my room for the retro", calls: [{myBookings: {}}]}
  - {kind: lookup, lang: "pt", say: "Prolonga a minha reserva de sexta em 20 minutos", calls: [{myBookings: {}}]}
  - {kind: context, context: "main", say: "we need twenty more minutes in here", calls: [{extendBooking: {bookingId: "R50", minutes: 20}}]}
  - {kind: context, context: "main", say: "the candidate bailed, free up that room", calls: [{cancelBooking: {bookingId: "R58"}}]}
  - {kind: context, context: "main", say: "the projector in this room is dead", calls: [{reportIssue: {room: "Kyoto", category: "projector"}}]}
  - {kind: unit, say: "extend R44 by an hour and a half", calls: [{extendBooking: {bookingId: "R44", minutes: 90}}], written: "extendBooking(bookingId=\"R44\", minutes=convert(1.5, \"hour\", \"minute\"))"}
  - {kind: several, say: "check in R12 and cancel R13", calls: [{checkIn: {bookingId: "R12"}}, {cancelBooking: {bookingId: "R13"}}]}
  - {kind: correction, say: "coffee for five, no, seven people for R40", calls: [{orderCatering: {bookingId: "R40", kind: "coffee", people: 7}}]}
  - {kind: reply, say: "Lima", calls: [{reportIssue: {room: "Lima", category: "wifi"}}], before: [["the wifi is down", "In which room?"]]}
  - {kind: reason, say: "cancel R29, the client isn't coming", calls: [{cancelBooking: {bookingId: "R29"}}]}
  - {kind: report, say: "Petra booked Oslo for tomorrow at two already"}
  - {kind: report, lang: "es", say: "Ya avisé yo de lo del proyector de Lima"}
  - {kind: prohibition, lang: "de", say: "R33 bitte auf keinen Fall stornieren"}
  - {kind: opposite, say: "shorten R21 by fifteen minutes"}
  - {kind: other_object, say: "book me a flight to Oslo tomorrow at 2pm"}
  - {kind: other_object, lang: "fr", say: "Annule mon rendez-vous chez le dentiste"}
  - {kind: later, say: "book Kyoto every Monday at nine from now on"}
  - {kind: retracted, say: "cancel R40, hmm no, keep it"}
  - {kind: missing, lang: "it", say: "Prenota la sala Oslo", reply: "Per quale giorno e a che ora?"}
  - {kind: wrong_id, say: "cancel my Kyoto booking", looked_up: [{myBookings: {}}, [{id: "R70", room: "Oslo", title: "Standup", start: "2027-03-11T09:00"}, {id: "R71", room: "Lima", title: "Retro", start: "2027-03-11T15:00"}, {id: "R75", room: "Oslo", title: "Workshop", start: "2027-03-16T11:00"}]], reply: "I found no booking of yours for Kyoto."}
  - {kind: question, context: "main", say: "when does this booking end", reply: "It ends at 10:00."}
  - {kind: done, lang: "pt", say: "Cancela todas as minhas reservas", looked_up: [{myBookings: {}}, []], reply: "Não tem nenhuma reserva."}
  - {kind: unknown, say: "what does lunch catering cost per head"}
