instructions: You help a couple manage their wedding guests.
tools:
  addGuest: ["Add a person to the guest list.", {fullName: str, "side?": "bride|groom", "isChild?": bool}]
  removeGuest: ["Delete a guest from the list.", {guestId: str}]
  setRsvp: ["Record a guest's response.", {guestId: str, status: "attending|declined|maybe"}]
  setMeal: ["Set a guest's main course.", {guestId: str, meal: "beef|fish|vegetarian|vegan"}]
  assignTable: ["Seat a guest at a table.", {guestId: str, table: int}]
  setPlusOne: ["Allow or disallow a companion.", {guestId: str, allowed: bool}]
  listGuests: ["List guests, with ids, by response or table.", {"status?": "attending|declined|maybe|pending", "table?": int}]
  sendRsvpReminder: ["Email a guest a reminder to respond, right now.", {guestId: str}]
  logGift: ["Record a gift received from a guest.", {guestId: str, description: str}]
contexts:
  list: {wedding_date: "2027-06-19", venue: Larkfield Barn, total_guests: 8, selected: g4, guests: [{id: g1, name: Aunt Rosalind}, {id: g2, name: Theo Marsh}, {id: g3, name: Priya Nair}, {id: g4, name: Callum Reid}, {id: g5, name: Grandpa Walter}, {id: g6, name: Ines Duarte}, {id: g7, name: Matteo Conti}, {id: g8, name: Birgit Sommer}]}
cases:
  - {kind: everyday, context: list, say: "Theo just texted, he wouldn't miss it for the world", calls: [{setRsvp: {guestId: g2, status: attending}}]}
  - {kind: everyday, context: list, say: "Sadly Aunt Rosalind can't make it, she'll be on her cruise", calls: [{setRsvp: {guestId: g1, status: declined}}]}
  - {kind: everyday, context: list, say: "grandpa wants the steak", calls: [{setMeal: {guestId: g5, meal: beef}}]}
  - {kind: everyday, context: list, say: "Oh no, we completely forgot Hattie Lindqvist! She has to be there.", calls: [{addGuest: {fullName: Hattie Lindqvist}}]}
  - {kind: everyday, context: list, say: "fine priya can bring the new boyfriend", calls: [{setPlusOne: {guestId: g3, allowed: true}}]}
  - {kind: everyday, context: list, say: "Who are we still waiting to hear back from?", calls: [{listGuests: {status: pending}}]}
  - {kind: everyday, context: list, say: "Not a peep from Matteo yet. Give him a nudge, would you?", calls: [{sendRsvpReminder: {guestId: g7}}]}
  - {kind: everyday, context: list, say: "A gorgeous cast iron casserole turned up from Birgit, jot that down for the thank-you cards", calls: [{logGift: {guestId: g8, description: any}}]}
  - {kind: everyday, context: list, say: "stick Ines on six with the uni lot", calls: [{assignTable: {guestId: g6, table: 6}}]}
  - {kind: everyday, context: list, say: "Turns out Callum doesn't eat any animal products these days, not even cheese", calls: [{setMeal: {guestId: g4, meal: vegan}}]}
  - {kind: context, context: list, say: "This one goes on table 2", calls: [{assignTable: {guestId: g4, table: 2}}]}
  - {kind: several, context: list, say: "Birgit's a yes, and she'll have the fish.", calls: [{setRsvp: {guestId: g8, status: attending}}, {setMeal: {guestId: g8, meal: fish}}]}
  - {kind: correction, context: list, say: "seat theo at table four hang on thats the kids make it seven", calls: [{assignTable: {guestId: g2, table: 7}}]}
  - {kind: change_of_mind, context: list, before: [["Let Matteo bring someone", {setPlusOne: {guestId: g7, allowed: true}}]], say: "Hmm, we really can't afford another head. Undo that.", calls: [{setPlusOne: {guestId: g7, allowed: false}}]}
  - {kind: follow_up, context: list, before: [["Veggie option for Priya", {setMeal: {guestId: g3, meal: vegetarian}}]], say: "Ines too", calls: [{setMeal: {guestId: g6, meal: vegetarian}}]}
  - {kind: reply, context: list, before: [["I need to find Grandpa a seat", "At which table?"]], say: "Number one, with us", calls: [{assignTable: {guestId: g5, table: 1}}]}
  - {kind: second_round, context: list, say: "Whoever on table 3 hasn't answered yet, send them a reminder", looked_up: [{listGuests: {table: 3}}, [{id: g2, name: Theo Marsh, status: pending}, {id: g3, name: Priya Nair, status: attending}, {id: g6, name: Ines Duarte, status: pending}]], calls: [{sendRsvpReminder: {guestId: g2}}, {sendRsvpReminder: {guestId: g6}}]}
  - {kind: reason, context: list, say: "Take Callum off the list altogether, we haven't spoken in years and I don't want the drama", calls: [{removeGuest: {guestId: g4}}]}
  - {kind: command, context: list, say: "Add Poppy Whitlock as a child on the bride's side.", calls: [{addGuest: {fullName: Poppy Whitlock, side: bride, isChild: true}}]}
  - {kind: lookup, context: list, say: "Move everybody from table 5 over to table 8", calls: [{listGuests: {table: 5}}]}
  - {kind: other_object, context: list, say: "Add the Macarena to the DJ's playlist"}
  - {kind: retracted, context: list, say: "Send Rosalind a reminder... actually no, leave it, that'll only annoy her"}
  - {kind: missing, context: list, say: "I'd like to add one more guest"}
  - {kind: question, context: list, say: "what date have we got the barn again"}
  - {kind: done, context: list, say: "Chase up anyone who's still a maybe", looked_up: [{listGuests: {status: maybe}}, []]}
  - {kind: everyday, lang: de, context: list, say: "Birgit weiß noch nicht, ob sie freibekommt, also erst mal ein Vielleicht", calls: [{setRsvp: {guestId: g8, status: maybe}}]}
  - {kind: several, lang: de, context: list, say: "Theo an Tisch 9 und Priya an Tisch 4, bitte.", calls: [{assignTable: {guestId: g2, table: 9}}, {assignTable: {guestId: g3, table: 4}}]}
  - {kind: later, lang: de, context: list, say: "Schick Ines erst am 1. April eine Erinnerung, nicht früher"}
  - {kind: everyday, lang: fr, context: list, say: "Matteo a craqué pour le saumon", calls: [{setMeal: {guestId: g7, meal: fish}}]}
  - {kind: everyday, lang: fr, context: list, say: "c'est qui déjà ceux qui nous ont dit non", calls: [{listGuests: {status: declined}}]}
  - {kind: context, lang: fr, context: list, say: "Relance l'invité que j'ai sélectionné.", calls: [{sendRsvpReminder: {guestId: g4}}]}
  - {kind: everyday, lang: es, context: list, say: "Nos ha llegado una cafetera de parte de Theo, que no se nos olvide", calls: [{logGift: {guestId: g2, description: any}}]}
  - {kind: command, lang: es, context: list, say: "Añade a Rodrigo Salcedo por parte del novio", calls: [{addGuest: {fullName: Rodrigo Salcedo, side: groom}}]}
  - {kind: change_of_mind, lang: es, context: list, before: [["Pescado para Ines", {setMeal: {guestId: g6, meal: fish}}]], say: "uy no, que me había dicho ternera", calls: [{setMeal: {guestId: g6, meal: beef}}]}
  - {kind: everyday, lang: it, context: list, say: "Callum dovrà venire da solo, per la sua ragazza non c'è posto", calls: [{setPlusOne: {guestId: g4, allowed: false}}]}
  - {kind: reply, lang: it, context: list, before: [["Segna la risposta di Matteo", "Che cosa ha risposto?"]], say: "che ci sarà, eccome", calls: [{setRsvp: {guestId: g7, status: attending}}]}
  - {kind: report, lang: it, context: list, say: "A Priya il promemoria l'ho già mandato io ieri sera"}
  - {kind: everyday, lang: pt, context: list, say: "O vovô Walter fica melhor na mesa dez, longe das caixas de som", calls: [{assignTable: {guestId: g5, table: 10}}]}
  - {kind: lookup, lang: pt, context: list, say: "Quem está sentado na mesa 7?", calls: [{listGuests: {table: 7}}]}
  - {kind: prohibition, lang: pt, context: list, say: "não tira a Ines da lista de jeito nenhum"}
