instructions: "You sell tickets for concerts and shows."
tools:
  searchEvents: ["Find events.", {"query?": "str", "day?": "date"}]
  holdTickets: ["Reserve tickets for an event.", {eventId: "str", count: "int", "section?": "standing|seated|vip"}]
  releaseHold: ["Give up a reservation.", {holdId: "str"}]
  myTickets: ["List purchased tickets.", {}]
  refundTicket: ["Refund a ticket.", {ticketId: "str"}]
  transferTicket: ["Send a ticket to someone.", {ticketId: "str", email: "str"}]
  joinWaitlist: ["Join the waitlist of an event.", {eventId: "str"}]
  followArtist: ["Get news about an artist.", {artist: "str"}]
contexts:
  main: {viewing: {id: "E5", name: "Velvet Harbor", venue: "Dock Hall"}, holds: [{id: "H2", event: "Swan Lake"}, {id: "H3", event: "Comedy Night"}]}
cases:
  - {kind: everyday, say: "any jazz coming up", calls: [{searchEvents: {query: ["jazz", any]}}]}
  - {kind: everyday, say: "I want my money back for T31", calls: [{refundTicket: {ticketId: "T31"}}]}
  - {kind: everyday, say: "T18 is for my brother, he's dan@example.com, pass it on", calls: [{transferTicket: {ticketId: "T18", email: "dan@example.com"}}]}
  - {kind: everyday, say: "keep me in the loop on Mira Sol", calls: [{followArtist: {artist: "Mira Sol"}}]}
  - {kind: everyday, say: "snag three for E12", calls: [{holdTickets: {eventId: "E12", count: 3}}]}
  - {kind: everyday, say: "put me in line for E9 in case someone drops out", calls: [{joinWaitlist: {eventId: "E9"}}]}
  - {kind: everyday, lang: "de", say: "Wofür habe ich eigentlich schon Karten?", calls: [{myTickets: {}}]}
  - {kind: everyday, lang: "fr", say: "Mets-moi deux places de côté pour E7", calls: [{holdTickets: {eventId: "E7", count: 2}}]}
  - {kind: everyday, lang: "es", say: "Quiero que me devuelvan el dinero de la T22", calls: [{refundTicket: {ticketId: "T22"}}]}
  - {kind: everyday, lang: "it", say: "Tienimi aggiornato su Lio Ferri", calls: [{followArtist: {artist: "Lio Ferri"}}]}
  - {kind: everyday, lang: "pt", say: "Há algum fado para ver?", calls: [{searchEvents: {query: ["fado", any]}}]}
  - {kind: change_of_mind, say: "ah no, we can't go, let them go", calls: [{releaseHold: {holdId: "H8"}}], before: [["hold two for E4", {holdTickets: {eventId: "E4", count: 2}}, {holdId: "H8"}]]}
  - {kind: change_of_mind, say: "I only want one", calls: [{releaseHold: {holdId: "H9"}}, {holdTickets: {eventId: "E6", count: 1}}], before: [["reserve three for E6", {holdTickets: {eventId: "E6", count: 3}}, {holdId: "H9"}]]}
  - {kind: change_of_mind, lang: "de", say: "Ich will die doch nicht", calls: [{releaseHold: {holdId: "H11"}}], before: [["Vier Karten für E2", {holdTickets: {eventId: "E2", count: 4}}, {holdId: "H11"}]]}
  - {kind: date, say: "what's on this Saturday", calls: [{searchEvents: {day: "2027-03-13"}}], written: "searchEvents(day=date(\"Saturday\"))"}
  - {kind: date, say: "any comedy on April 2", calls: [{searchEvents: {query: ["comedy", any], day: "2027-04-02"}}], written: "searchEvents(query=\"comedy\", day=date(\"April 2\"))"}
  - {kind: date, lang: "es", say: "¿Qué hay mañana?", calls: [{searchEvents: {day: "2027-03-11"}}], written: "searchEvents(day=date(\"tomorrow\"))"}
  - {kind: date, lang: "it", say: "C'è del jazz venerdì?", calls: [{searchEvents: {query: ["jazz", any], day: "2027-03-12"}}], written: "searchEvents(query=\"jazz\", day=date(\"Friday\"))"}
  - {kind: second_round, say: "refund my Hamlet tickets", calls: [{refundTicket: {ticketId: "T40"}}, {refundTicket: {ticketId: "T41"}}], looked_up: [{myTickets: {}}, [{id: "T40", event: "Hamlet"}, {id: "T41", event: "Hamlet"}, {id: "T45", event: "Neon Owls"}]]}
  - {kind: second_round, say: "send my Neon Owls ticket to zoe@example.com", calls: [{transferTicket: {ticketId: "T45", email: "zoe@example.com"}}], looked_up: [{myTickets: {}}, [{id: "T40", event: "Hamlet"}, {id: "T41", event: "Hamlet"}, {id: "T45", event: "Neon Owls"}]]}
  - {kind: second_round, say: "hold two for the cheapest Tosca show", calls: [{holdTickets: {eventId: "E31", count: 2}}], looked_up: [{searchEvents: {query: "Tosca"}}, [{id: "E30", name: "Tosca", day: "2027-03-12", price: 80, soldOut: true}, {id: "E31", name: "Tosca", day: "2027-03-14", price: 45, soldOut: false}, {id: "E33", name: "Tosca", day: "2027-03-19", price: 70, soldOut: true}]]}
  - {kind: second_round, lang: "fr", say: "Inscris-moi en liste d'attente pour les Tosca complets", calls: [{joinWaitlist: {eventId: "E30"}}, {joinWaitlist: {eventId: "E33"}}], looked_up: [{searchEvents: {query: "Tosca"}}, [{id: "E30", name: "Tosca", day: "2027-03-12", price: 80, soldOut: true}, {id: "E31", name: "Tosca", day: "2027-03-14", price: 45, soldOut: false}, {id: "E33", name: "Tosca", day: "2027-03-19", price: 70, soldOut: true}]]}
  - {kind: lookup, say: "get me two tickets for Tosca", calls: [{searchEvents: {query: ["Tosca", any]}}]}
  - {kind: lookup, lang: "pt", say: "Quero o reembolso do meu bilhete para o Hamlet", calls: [{myTickets: {}}]}
  - {kind: context, context: "main", say: "four standing for this one", calls: [{holdTickets: {eventId: "E5", count: 4, section: "standing"}}]}
  - {kind: context, context: "main", say: "drop the ballet reservation", calls: [{releaseHold: {holdId: "H2"}}]}
  - {kind: context, context: "main", say: "waitlist me for this", calls: [{joinWaitlist: {eventId: "E5"}}]}
  - {kind: several, say: "refund T3 and release H6", calls: [{refundTicket: {ticketId: "T3"}}, {releaseHold: {holdId: "H6"}}]}
  - {kind: correction, say: "two vip for E8, no, three", calls: [{holdTickets: {eventId: "E8", count: 3, section: "vip"}}]}
  - {kind: reply, say: "five of us", calls: [{holdTickets: {eventId: "E10", count: 5}}], before: [["reserve tickets for E10", "How many?"]]}
  - {kind: reason, say: "refund T27, the babysitter can't come", calls: [{refundTicket: {ticketId: "T27"}}]}
  - {kind: follow_up, say: "and Oak Choir too", calls: [{followArtist: {artist: "Oak Choir"}}], before: [["follow Mira Sol", {followArtist: {artist: "Mira Sol"}}]]}
  - {kind: report, say: "Dan already reserved three tickets for E12"}
  - {kind: report, lang: "fr", say: "On m'a déjà remboursé le T31"}
  - {kind: prohibition, lang: "es", say: "No transfieras la T18 a nadie"}
  - {kind: opposite, say: "unfollow Mira Sol"}
  - {kind: opposite, lang: "de", say: "Nimm mich von der Warteliste für E9"}
  - {kind: other_object, say: "refund my parking fine"}
  - {kind: later, say: "refund T40 if it rains on the day"}
  - {kind: retracted, say: "hold two for E3, actually don't"}
  - {kind: missing, lang: "it", say: "Trasferisci il biglietto T18", reply: "A quale indirizzo email?"}
  - {kind: wrong_id, say: "refund my Macbeth ticket", looked_up: [{myTickets: {}}, [{id: "T40", event: "Hamlet"}, {id: "T41", event: "Hamlet"}, {id: "T45", event: "Neon Owls"}]], reply: "I found no Macbeth ticket of yours."}
  - {kind: question, context: "main", say: "where is this one playing", reply: "It is at Dock Hall."}
  - {kind: done, lang: "pt", say: "Reserva dois bilhetes para Aida", looked_up: [{searchEvents: {query: "Aida"}}, []], reply: "Não encontrei nenhum evento para Aida."}
  - {kind: unknown, say: "can I bring a backpack into the venue"}
