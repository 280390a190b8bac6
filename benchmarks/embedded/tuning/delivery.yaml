tools:
  searchParcels: ["Find parcels by recipient.", {recipient: str}]
  trackParcel: ["Current location and status of a parcel.", {parcelId: str}]
  assignDriver: ["Give a parcel to a driver.", {parcelId: str, driver: "str: First name"}]
  rescheduleDelivery: ["Change the delivery day.", {parcelId: str, date: date, "window?": morning|afternoon|evening}]
  redirectParcel: ["Deliver to another address.", {parcelId: str, address: str}]
  setWeight: ["Correct a parcel's weight.", {parcelId: str, kg: float}]
  addInsurance: ["Insure a parcel.", {parcelId: str, valueEur: float}]
  returnToSender: ["Send a parcel back now.", {parcelId: str}]
  printLabel: ["Print the shipping label.", {parcelId: str, "copies?": int}]
contexts:
  depot: {lastScanned: P502, parcels: [{id: P501, to: Greta Lund, content: lamp, driver: Sam}, {id: P502, to: Yusuf Kaya, content: books, driver: null}, {id: P503, to: Cafe Orla, content: coffee beans, driver: Rita}]}
cases:
  - {kind: command, say: "Insure P118 for 450 euros", calls: [{addInsurance: {parcelId: P118, valueEur: 450}}]}
  - {kind: command, lang: fr, say: "Imprime trois étiquettes pour le colis P230", calls: [{printLabel: {parcelId: P230, copies: 3}}]}
  - {kind: everyday, say: "stick P341 on marco's van", calls: [{assignDriver: {parcelId: P341, driver: [Marco, marco]}}]}
  - {kind: everyday, say: "The sticker on P207 got soaked and won't scan, I need a fresh one", calls: [{printLabel: {parcelId: P207, copies: [1, null]}}]}
  - {kind: everyday, lang: es, say: "Nadie quiere el P615, que vuelva por donde vino", calls: [{returnToSender: {parcelId: P615}}]}
  - {kind: lookup, say: "where on earth has P774 got to", calls: [{trackParcel: {parcelId: P774}}]}
  - {kind: lookup, lang: de, say: "Das Paket für Heike Sommer soll zurück an den Absender", calls: [{searchParcels: {recipient: Heike Sommer}}]}
  - {kind: lookup, say: "Have we got anything for a Mr Colin Abbey?", calls: [{searchParcels: {recipient: [Colin Abbey, Mr Colin Abbey]}}]}
  - {kind: several, say: "Rita takes P410, Sam takes P411, and P412 goes back to the sender", calls: [{assignDriver: {parcelId: P410, driver: Rita}}, {assignDriver: {parcelId: P411, driver: Sam}}, {returnToSender: {parcelId: P412}}]}
  - {kind: several, lang: pt, say: "Corrige o peso do P88 para 4 quilos e imprime a etiqueta dele", calls: [{setWeight: {parcelId: P88, kg: 4}}, {printLabel: {parcelId: P88, copies: [1, null]}}]}
  - {kind: correction, say: "P920 should go to 14 Mill Lane, sorry, 40 Mill Lane", calls: [{redirectParcel: {parcelId: P920, address: 40 Mill Lane}}]}
  - {kind: correction, lang: it, say: "Dai il P305 a Paolo, anzi no, a Chiara", calls: [{assignDriver: {parcelId: P305, driver: Chiara}}]}
  - {kind: change_of_mind, before: [["Deliver P150 on March 15", {rescheduleDelivery: {parcelId: P150, date: "2027-03-15"}}]], say: "hm that's too late actually, tomorrow's better", calls: [{rescheduleDelivery: {parcelId: P150, date: "2027-03-11"}}], written: 'rescheduleDelivery(parcelId="P150", date=date("tomorrow"))'}
  - {kind: follow_up, before: [["Cover P260 for 200 euros", {addInsurance: {parcelId: P260, valueEur: 200}}]], say: "same for P261", calls: [{addInsurance: {parcelId: P261, valueEur: 200}}]}
  - {kind: reply, lang: de, before: [["Leite P733 bitte um", "An welche Adresse?"]], say: "Lindenweg 8, Kassel", calls: [{redirectParcel: {parcelId: P733, address: ["Lindenweg 8, Kassel", "Lindenweg 8 Kassel"]}}]}
  - {kind: reply, before: [["The weight on P19 is wrong", "What does it weigh?"]], say: "twelve point four kilos", calls: [{setWeight: {parcelId: P19, kg: 12.4}}]}
  - {kind: context, context: depot, say: "let Rita have the one I just scanned", calls: [{assignDriver: {parcelId: P502, driver: Rita}}]}
  - {kind: context, lang: fr, context: depot, say: "Assure la lampe pour 120 euros", calls: [{addInsurance: {parcelId: P501, valueEur: 120}}]}
  - {kind: second_round, say: "Send back whichever of Ada Finch's parcels are damaged", looked_up: [{searchParcels: {recipient: Ada Finch}}, [{id: P640, condition: ok}, {id: P641, condition: damaged}, {id: P647, condition: damaged}]], calls: [{returnToSender: {parcelId: P641}}, {returnToSender: {parcelId: P647}}]}
  - {kind: second_round, say: "Jo can take the heavy one for Viktor Hale", looked_up: [{searchParcels: {recipient: Viktor Hale}}, [{id: P71, kg: 0.4}, {id: P72, kg: 28}]], calls: [{assignDriver: {parcelId: P72, driver: Jo}}]}
  - {kind: date, say: "bring P377 the day after tomorrow in the evening instead", calls: [{rescheduleDelivery: {parcelId: P377, date: "2027-03-12", window: evening}}], written: 'rescheduleDelivery(parcelId="P377", date=date("in 2 days"), window="evening")'}
  - {kind: date, lang: es, say: "Pasa la entrega del P482 al lunes por la mañana", calls: [{rescheduleDelivery: {parcelId: P482, date: "2027-03-15", window: morning}}], written: 'rescheduleDelivery(parcelId="P482", date=date("Monday"), window="morning")'}
  - {kind: unit, say: "Scale says 750 grams for P566, fix that please", calls: [{setWeight: {parcelId: P566, kg: 0.75}}], written: 'setWeight(parcelId="P566", kg=convert(750, "gram", "kilogram"))'}
  - {kind: reason, say: "Sam isn't in today and the customer can't wait, so hand P809 to Noor", calls: [{assignDriver: {parcelId: P809, driver: Noor}}]}
  - {kind: report, say: "The night shift printed two labels for P214 already"}
  - {kind: report, lang: pt, say: "A Joana já devolveu o P390 ao remetente ontem"}
  - {kind: prohibition, context: depot, say: "whatever happens don't give the coffee beans to Sam"}
  - {kind: prohibition, lang: it, say: "Non rispedire il P128 al mittente"}
  - {kind: opposite, lang: de, say: "Nimm die Versicherung von P455 wieder runter"}
  - {kind: other_object, say: "Print the driver rota for this week, two copies"}
  - {kind: other_object, lang: fr, say: "Assure la camionnette de Karim pour 15000 euros"}
  - {kind: later, say: "If nobody has collected P602 by Friday, send it back"}
  - {kind: missing, say: "P291 has to go to a different address", reply: "Which address should P291 go to?"}
  - {kind: missing, lang: es, say: "Ponle un seguro al P347", reply: "¿Por qué valor quieres asegurar el P347?"}
  - {kind: retracted, say: "Return P530 to the sender... no, forget it, she's just rung"}
  - {kind: wrong_id, say: "Print a label for the bike going to Lena Marsh", looked_up: [{searchParcels: {recipient: Lena Marsh}}, [{id: P33, content: curtains}, {id: P34, content: kettle}]], reply: "I couldn't find a bike among Lena Marsh's parcels."}
  - {kind: unknown, say: "Would it cost the customer anything if we redirected a parcel?"}
  - {kind: done, say: "Put Igor Belan's parcel with Rita", looked_up: [{searchParcels: {recipient: Igor Belan}}, [{id: P860, driver: Rita}]], reply: "Igor Belan's parcel P860 is already with Rita."}
  - {kind: chat, say: "cheers, vans are out early for once", reply: "Cheers, that's good to hear!"}
  - {kind: unrelated, lang: it, say: "Quanto deve cuocere il risotto?"}
