instructions: You help a host manage holiday rentals.
tools:
  booking_search: ["Find a guest's bookings.", {guest: str}]
  booking_accept: ["Accept a booking request.", {booking_id: str}]
  booking_decline: ["Decline a booking request.", {booking_id: str}]
  guest_message: ["Send the guest of a booking a message now.", {booking_id: str, text: str}]
  listing_set_price: ["Set the standard nightly price.", {listing_id: str, eur: float}]
  listing_set_rules: ["Change house rules.", {listing_id: str, "pets_allowed?": bool, "max_guests?": int, "min_nights?": int}]
  calendar_block: ["Make one night unavailable.", {listing_id: str, night: date}]
  cleaning_order: ["Order a cleaning.", {listing_id: str, day: date, "deep?": "bool: Deep clean"}]
contexts:
  host: {listings: [{id: H1, name: Harbour Loft, eur: 110}, {id: H2, name: Pine Cabin, eur: 85}, {id: H3, name: Garden Studio, eur: 60}], requests: [{id: B41, guest: Maja Lind, listing: H2}, {id: B42, guest: Theo Marks, listing: H1}]}
cases:
  - {kind: command, say: "Accept booking B17", calls: [{booking_accept: {booking_id: B17}}]}
  - {kind: command, lang: it, say: "Imposta il prezzo di H5 a 95 euro a notte", calls: [{listing_set_price: {listing_id: H5, eur: 95}}]}
  - {kind: everyday, context: host, say: "from now on people can bring their dogs to the cabin", calls: [{listing_set_rules: {listing_id: H2, pets_allowed: true}}]}
  - {kind: everyday, context: host, say: "Theo's request is a no from me", calls: [{booking_decline: {booking_id: B42}}]}
  - {kind: everyday, lang: de, context: host, say: "Im Loft muss morgen mal jemand durchputzen, organisier das bitte", calls: [{cleaning_order: {listing_id: H1, day: "2027-03-11"}}], written: 'cleaning_order(listing_id="H1", day=date("tomorrow"))'}
  - {kind: lookup, say: "remind me when Oskar Thiel is staying", calls: [{booking_search: {guest: Oskar Thiel}}]}
  - {kind: lookup, lang: pt, say: "Aceita o pedido da Marta Leal", calls: [{booking_search: {guest: Marta Leal}}]}
  - {kind: several, context: host, say: "Yes to Maja, no to Theo", calls: [{booking_accept: {booking_id: B41}}, {booking_decline: {booking_id: B42}}]}
  - {kind: several, lang: fr, say: "Bloque H4 pour la nuit du 20 mars et commande un ménage là-bas pour le 21", calls: [{calendar_block: {listing_id: H4, night: "2027-03-20"}}, {cleaning_order: {listing_id: H4, day: "2027-03-21"}}], written: "calendar_block(listing_id=\"H4\", night=date(\"March 20\"))\ncleaning_order(listing_id=\"H4\", day=date(\"March 21\"))"}
  - {kind: correction, say: "H7 sleeps six at most uh no five, update the rules", calls: [{listing_set_rules: {listing_id: H7, max_guests: 5}}]}
  - {kind: change_of_mind, before: [["Charge 140 a night for H6", {listing_set_price: {listing_id: H6, eur: 140}}]], say: "that's greedy isn't it, go with 125", calls: [{listing_set_price: {listing_id: H6, eur: 125}}]}
  - {kind: change_of_mind, lang: es, before: [["Permite mascotas en H8", {listing_set_rules: {listing_id: H8, pets_allowed: true}}]], say: "Pensándolo bien, mejor sin animales", calls: [{listing_set_rules: {listing_id: H8, pets_allowed: false}}]}
  - {kind: follow_up, before: [["Block H2 on April 3", {calendar_block: {listing_id: H2, night: "2027-04-03"}}]], say: "the night after too", calls: [{calendar_block: {listing_id: H2, night: "2027-04-04"}}], written: 'calendar_block(listing_id="H2", night=date("April 4"))'}
  - {kind: reply, before: [["Drop the B28 guest a line", "What should I write?"]], say: "that the key is under the blue flowerpot", calls: [{guest_message: {booking_id: B28, text: ["The key is under the blue flowerpot", any]}}]}
  - {kind: reply, lang: it, before: [["Ordina una pulizia per H9", "Per quale giorno?"]], say: "dopodomani", calls: [{cleaning_order: {listing_id: H9, day: "2027-03-12"}}], written: 'cleaning_order(listing_id="H9", day=date("in 2 days"))'}
  - {kind: context, context: host, say: "Put the studio up by ten euros", calls: [{listing_set_price: {listing_id: H3, eur: 70}}]}
  - {kind: context, lang: es, context: host, say: "Pregúntale a Maja a qué hora piensa llegar", calls: [{guest_message: {booking_id: B41, text: ["¿A qué hora piensas llegar?", any]}}]}
  - {kind: second_round, say: "Say yes to whatever Carl Dunn still has pending", looked_up: [{booking_search: {guest: Carl Dunn}}, [{id: B50, status: completed}, {id: B55, status: pending}, {id: B56, status: pending}]], calls: [{booking_accept: {booking_id: B55}}, {booking_accept: {booking_id: B56}}]}
  - {kind: second_round, lang: de, say: "Lehn die Juli-Anfrage von Eva Brill ab", looked_up: [{booking_search: {guest: Eva Brill}}, [{id: B61, arrival: "2027-05-02", status: pending}, {id: B62, arrival: "2027-07-16", status: pending}]], calls: [{booking_decline: {booking_id: B62}}]}
  - {kind: date, say: "deep clean for H4 a week from today please", calls: [{cleaning_order: {listing_id: H4, day: "2027-03-17", deep: true}}], written: 'cleaning_order(listing_id="H4", day=date("in 1 week"), deep=True)'}
  - {kind: date, context: host, say: "Keep the loft off the market for the last night of this month", calls: [{calendar_block: {listing_id: H1, night: "2027-03-31"}}], written: 'calendar_block(listing_id="H1", night=date("end of month"))'}
  - {kind: unit, say: "Make the minimum stay at H5 two weeks", calls: [{listing_set_rules: {listing_id: H5, min_nights: 14}}], written: 'listing_set_rules(listing_id="H5", min_nights=convert(2, "week", "day"))'}
  - {kind: reason, say: "They've got no reviews and won't say how many are coming, turn down B73", calls: [{booking_decline: {booking_id: B73}}]}
  - {kind: reason, lang: fr, say: "Personne ne réserve en ce moment, donc passe H3 à 49 euros la nuit", calls: [{listing_set_price: {listing_id: H3, eur: 49}}]}
  - {kind: report, context: host, say: "I'm going to clean the cabin myself tomorrow"}
  - {kind: report, lang: es, say: "Mi hermana ya aceptó la reserva B33 esta mañana"}
  - {kind: prohibition, context: host, say: "Don't accept Maja just yet"}
  - {kind: opposite, say: "Unblock March 19 on H2, we're not going after all"}
  - {kind: opposite, lang: pt, say: "Cancela a limpeza de amanhã no H4"}
  - {kind: other_object, lang: de, say: "Nimm das Angebot vom Dachdecker über 2400 Euro an"}
  - {kind: other_object, say: "block that spam caller 555 0142"}
  - {kind: later, say: "On the morning they leave, message B24 to put the bins out"}
  - {kind: later, lang: fr, say: "Accepte B38 seulement quand l'acompte sera arrivé"}
  - {kind: missing, context: host, say: "I want to change what the loft costs", reply: "What should the Harbour Loft cost per night?"}
  - {kind: retracted, lang: it, say: "Rifiuta la B12... anzi no, lascia stare, ci penso ancora"}
  - {kind: wrong_id, context: host, say: "Set the Beach Villa to 200 a night", reply: "I couldn't find a Beach Villa among your listings."}
  - {kind: question, context: host, say: "which of my places is the cheapest", reply: "The Garden Studio is the cheapest, at 60 euros a night."}
  - {kind: done, say: "Decline Piet Voss's request", looked_up: [{booking_search: {guest: Piet Voss}}, []], reply: "I found no booking or request from Piet Voss."}
  - {kind: chat, say: "Those last guests were absolutely lovely", reply: "That's lovely to hear!"}
  - {kind: unrelated, say: "Explain the offside rule to me"}
