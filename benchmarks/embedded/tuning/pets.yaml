instructions: You help a household look after its pets.
tools:
  pet_feed: ["Dispense food from a pet's feeder now.", {pet: "str: Pet's name", "grams?": int}]
  flap_set: ["Lock or unlock the pet door now.", {locked: bool}]
  pet_locate: ["Get the position of a pet's collar.", {pet: str}]
  weight_record: ["Save a pet's weight.", {pet: str, kg: float}]
  vet_list_visits: ["List a pet's booked vet visits.", {pet: str}]
  vet_book: ["Book a vet visit.", {pet: str, type: checkup|vaccination|dental, at: datetime}]
  vet_cancel: ["Cancel a vet visit.", {visit_id: str}]
  walker_request: ["Hire a dog walker for one walk.", {pet: str, day: date, minutes: int}]
  supplies_order: ["Order pet supplies.", {product: dry_food|wet_food|litter|treats, "packs?": int}]
contexts:
  home: {pets: [{name: Biscuit, species: dog, kg: 14}, {name: Miso, species: cat, kg: 4.1}], flap: unlocked, visits: [{id: V5, pet: Biscuit, type: dental, at: "2027-03-18T10:00"}, {id: V6, pet: Miso, type: vaccination, at: "2027-03-22T16:30"}]}
cases:
  - {kind: command, say: "Feed Pepper 60 grams", calls: [{pet_feed: {pet: Pepper, grams: 60}}]}
  - {kind: command, lang: de, say: "Bestell drei Packungen Katzenstreu", calls: [{supplies_order: {product: litter, packs: 3}}]}
  - {kind: everyday, say: "next door's tomcat is trying to get in through the flap, keep him out", calls: [{flap_set: {locked: true}}]}
  - {kind: everyday, say: "Poor Otis is staring at an empty bowl, sort him out would you", calls: [{pet_feed: {pet: Otis}}]}
  - {kind: everyday, lang: it, say: "Le crocchette sono finite, fanne arrivare due sacchi", calls: [{supplies_order: {product: dry_food, packs: 2}}]}
  - {kind: lookup, say: "haven't seen Juno since breakfast where's she gone", calls: [{pet_locate: {pet: Juno}}]}
  - {kind: lookup, lang: fr, say: "Annule le rendez-vous de Filou chez le véto", calls: [{vet_list_visits: {pet: Filou}}]}
  - {kind: several, say: "Open up the flap and give Clover 40 g", calls: [{flap_set: {locked: false}}, {pet_feed: {pet: Clover, grams: 40}}]}
  - {kind: several, lang: es, say: "Dales de comer a Luna y a Coco", calls: [{pet_feed: {pet: Luna}}, {pet_feed: {pet: Coco}}]}
  - {kind: correction, say: "two packs of treats, no, get four", calls: [{supplies_order: {product: treats, packs: 4}}]}
  - {kind: change_of_mind, before: [["Book Rolo a checkup tomorrow at 9", {vet_book: {pet: Rolo, type: checkup, at: "2027-03-11T09:00"}}, {visit_id: V14}]], say: "wait I'm at work then, scrap that", calls: [{vet_cancel: {visit_id: V14}}]}
  - {kind: change_of_mind, lang: pt, before: [["Tranca a portinhola", {flap_set: {locked: true}}]], say: "Espera, o gato ainda está lá fora, desfaz isso", calls: [{flap_set: {locked: false}}]}
  - {kind: follow_up, before: [["Save 22 kilos for Bruno", {weight_record: {pet: Bruno, kg: 22}}]], say: "and Tilly's seven point three", calls: [{weight_record: {pet: Tilly, kg: 7.3}}]}
  - {kind: follow_up, lang: de, before: [["Wo steckt Minka?", {pet_locate: {pet: Minka}}, {place: garden}]], say: "und Balu?", calls: [{pet_locate: {pet: Balu}}]}
  - {kind: reply, before: [["Get someone to take Scout out tomorrow", "For how long?"]], say: "forty minutes should do", calls: [{walker_request: {pet: Scout, day: "2027-03-11", minutes: 40}}], written: 'walker_request(pet="Scout", day=date("tomorrow"), minutes=40)'}
  - {kind: context, context: home, say: "call off the cat's jab", calls: [{vet_cancel: {visit_id: V6}}]}
  - {kind: context, lang: fr, context: home, say: "Donne 120 grammes au chien", calls: [{pet_feed: {pet: Biscuit, grams: 120}}]}
  - {kind: second_round, say: "Cancel everything Ziggy has at the vet in April", looked_up: [{vet_list_visits: {pet: Ziggy}}, [{id: V20, at: "2027-03-25T11:00"}, {id: V21, at: "2027-04-06T09:00"}, {id: V23, at: "2027-04-27T15:00"}]], calls: [{vet_cancel: {visit_id: V21}}, {vet_cancel: {visit_id: V23}}]}
  - {kind: date, say: "Get Mabel in to have her teeth done on Monday at half past three in the afternoon", calls: [{vet_book: {pet: Mabel, type: dental, at: ["2027-03-15T15:30", "2027-03-15T15:30:00"]}}], written: 'vet_book(pet="Mabel", type="dental", at=date("Monday", "15:30"))'}
  - {kind: date, lang: es, say: "Pide cita para vacunar a Toby pasado mañana a las diez de la mañana", calls: [{vet_book: {pet: Toby, type: vaccination, at: ["2027-03-12T10:00", "2027-03-12T10:00:00"]}}], written: 'vet_book(pet="Toby", type="vaccination", at=date("in 2 days", "10:00"))'}
  - {kind: unit, say: "note down 850 grams as Pip's weight", calls: [{weight_record: {pet: Pip, kg: 0.85}}], written: 'weight_record(pet="Pip", kg=convert(850, "gram", "kilogram"))'}
  - {kind: unit, lang: pt, say: "Arranja alguém para passear o Bolt hoje durante uma hora e meia", calls: [{walker_request: {pet: Bolt, day: "2027-03-10", minutes: 90}}], written: 'walker_request(pet="Bolt", day=date("today"), minutes=convert(1.5, "hour", "minute"))'}
  - {kind: reason, say: "I can't walk on this ankle, so hire a walker for Duke today, 30 minutes", calls: [{walker_request: {pet: Duke, day: "2027-03-10", minutes: 30}}], written: 'walker_request(pet="Duke", day=date("today"), minutes=30)'}
  - {kind: reason, say: "She won't touch the dry stuff any more. Order six packs of wet food.", calls: [{supplies_order: {product: wet_food, packs: 6}}]}
  - {kind: report, context: home, say: "Grandma gave Miso her breakfast an hour ago"}
  - {kind: report, lang: fr, say: "J'achèterai la litière moi-même en rentrant"}
  - {kind: prohibition, say: "no more food for Waffles today, however much he begs"}
  - {kind: prohibition, lang: es, say: "No canceles la visita V9"}
  - {kind: opposite, say: "Cancel tomorrow's dog walker for Scout"}
  - {kind: other_object, lang: de, say: "Schließ das Garagentor ab"}
  - {kind: other_object, say: "Book my car in for a checkup tomorrow at 10"}
  - {kind: later, say: "lock the flap every night at ten"}
  - {kind: later, lang: it, say: "Dai 50 grammi a Birba stasera alle sette"}
  - {kind: missing, say: "Save a new weight for Hazel", reply: "How much does Hazel weigh?"}
  - {kind: retracted, say: "order some treats ah no there's a whole bag here never mind"}
  - {kind: wrong_id, say: "Cancel Fudge's dental visit", looked_up: [{vet_list_visits: {pet: Fudge}}, [{id: V30, type: vaccination}, {id: V31, type: checkup}]], reply: "I can't find a dental visit for Fudge."}
  - {kind: question, context: home, say: "Is the flap locked at the moment?", reply: "No, the flap is unlocked."}
  - {kind: done, lang: pt, say: "Desmarca a consulta da Nina", looked_up: [{vet_list_visits: {pet: Nina}}, []], reply: "A Nina não tem nenhuma consulta marcada."}
  - {kind: chat, say: "honestly Biscuit is the best dog in the world", reply: "Biscuit is lucky to have you!"}
  - {kind: unrelated, say: "What's the exchange rate for yen today?"}
