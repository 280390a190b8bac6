instructions: You work in a marina's harbour office.
tools:
  berth_search: ["Find free berths for a boat of a given length.", {length_m: "float: Length in metres"}]
  berth_assign: ["Put a boat on a berth.", {boat_id: str, berth: "str: Berth code, e.g. A1"}]
  boat_checkout: ["Register a boat's departure and close its bill.", {boat_id: str}]
  stay_extend: ["Change a boat's departure date.", {boat_id: str, until: date}]
  fuel_record_sale: ["Charge fuel to a boat's account.", {boat_id: str, fuel: "diesel|petrol", litres: float}]
  shore_power_set: ["Switch a boat's shore power immediately.", {boat_id: str, enabled: bool}]
  crane_book: ["Book the crane to haul a boat out.", {boat_id: str, start: datetime}]
  pumpout_request: ["Request emptying of a boat's waste tank.", {boat_id: str}]
  tides_get: ["Tide times for a day.", {"date?": "date: Default today"}]
contexts:
  office: {vhf_channel: 9, open_record: b23, boats: [{id: b11, name: Kittiwake, berth: A4, skipper: Moira Tennant}, {id: b17, name: Blue Heron, berth: B2, skipper: Sam Adeyemi}, {id: b23, name: Solveig, berth: C7, skipper: Jan Petersen}, {id: b30, name: Mistral, berth: D1, skipper: Luc Garnier}, {id: b42, name: Paloma, berth: A9, skipper: Elena Ruiz}]}
cases:
  - {kind: everyday, context: office, say: "Kittiwake's just cast off for good, she's heading home to Oban", calls: [{boat_checkout: {boat_id: b11}}]}
  - {kind: everyday, context: office, say: "got a twelve metre ketch on the radio anywhere we can squeeze her in", calls: [{berth_search: {length_m: 12}}]}
  - {kind: everyday, context: office, say: "Blue Heron took 85 litres of diesel, stick it on their tab", calls: [{fuel_record_sale: {boat_id: b17, fuel: diesel, litres: 85}}]}
  - {kind: everyday, context: office, say: "Paloma's plugged in and waiting for some juice", calls: [{shore_power_set: {boat_id: b42, enabled: true}}]}
  - {kind: everyday, context: office, say: "The loo tank on Mistral is full to the brim, can we get someone over there?", calls: [{pumpout_request: {boat_id: b30}}]}
  - {kind: everyday, context: office, say: "Solveig's lot are having such a nice time they aren't leaving till the 20th now", calls: [{stay_extend: {boat_id: b23, until: "2027-03-20"}}]}
  - {kind: everyday, context: office, say: "when's high water?", calls: [{tides_get: {date: ["2027-03-10", null]}}]}
  - {kind: everyday, context: office, say: "Moira wants her boat up on the hard tomorrow at 2 pm to scrub the bottom", calls: [{crane_book: {boat_id: b11, start: ["2027-03-11T14:00", "2027-03-11T14:00:00"]}}]}
  - {kind: everyday, context: office, say: "Let's have Mistral tie up at C3 instead, it's more sheltered", calls: [{berth_assign: {boat_id: b30, berth: C3}}]}
  - {kind: everyday, context: office, say: "Sparks coming off Blue Heron's cable, kill the electric!", calls: [{shore_power_set: {boat_id: b17, enabled: false}}]}
  - {kind: context, context: office, say: "Pump-out for the boat on A9 please", calls: [{pumpout_request: {boat_id: b42}}]}
  - {kind: unit, context: office, say: "Any free berths for a boat that's 850 cm long?", calls: [{berth_search: {length_m: 8.5}}]}
  - {kind: date, context: office, say: "crane for Paloma the day after tomorrow at quarter to nine in the morning", calls: [{crane_book: {boat_id: b42, start: ["2027-03-12T08:45", "2027-03-12T08:45:00"]}}]}
  - {kind: several, context: office, say: "Turn Solveig's power off and then check her out.", calls: [{shore_power_set: {boat_id: b23, enabled: false}}, {boat_checkout: {boat_id: b23}}]}
  - {kind: correction, context: office, say: "forty litres of petrol for mistral no tell a lie forty five", calls: [{fuel_record_sale: {boat_id: b30, fuel: petrol, litres: 45}}]}
  - {kind: second_round, context: office, say: "Find Kittiwake a new spot, she's 10 metres, and put her on whichever is cheapest", looked_up: [{berth_search: {length_m: 10}}, [{berth: B6, price_per_night: 38}, {berth: E2, price_per_night: 27}, {berth: C5, price_per_night: 33}]], calls: [{berth_assign: {boat_id: b11, berth: E2}}]}
  - {kind: reply, context: office, before: [["Put 60 litres on Paloma's account", "Diesel or petrol?"]], say: "the first one", calls: [{fuel_record_sale: {boat_id: b42, fuel: diesel, litres: 60}}]}
  - {kind: reason, context: office, say: "Extend Blue Heron to March 16th, their engine part hasn't come and they can't go anywhere", calls: [{stay_extend: {boat_id: b17, until: "2027-03-16"}}]}
  - {kind: change_of_mind, context: office, before: [["Move Solveig to B8", {berth_assign: {boat_id: b23, berth: B8}}]], say: "Scrap that, too shallow. Back to C7 with her.", calls: [{berth_assign: {boat_id: b23, berth: C7}}]}
  - {kind: lookup, context: office, say: "What are the tides doing on Sunday?", calls: [{tides_get: {date: "2027-03-14"}}]}
  - {kind: wrong_id, context: office, say: "Switch on the shore power for Wandering Star"}
  - {kind: unrelated, context: office, say: "what's a good recipe for mackerel"}
  - {kind: report, context: office, say: "Just so you know, Kenny pumped out Kittiwake an hour ago."}
  - {kind: later, context: office, say: "Cut Mistral's power at midnight tonight"}
  - {kind: opposite, context: office, say: "Cancel Blue Heron's crane slot"}
  - {kind: everyday, lang: de, context: office, say: "Die Solveig hat gerade hundertzwanzig Liter Diesel gebunkert, kommt auf die Rechnung", calls: [{fuel_record_sale: {boat_id: b23, fuel: diesel, litres: 120}}]}
  - {kind: everyday, lang: de, context: office, say: "wann ist morgen ebbe", calls: [{tides_get: {date: "2027-03-11"}}]}
  - {kind: follow_up, lang: de, context: office, before: [["Landstrom für die Kittiwake an", {shore_power_set: {boat_id: b11, enabled: true}}]], say: "Für die Mistral auch gleich", calls: [{shore_power_set: {boat_id: b30, enabled: true}}]}
  - {kind: everyday, lang: fr, context: office, say: "Luc Garnier attend que le coup de vent passe, il reste chez nous jusqu'au 15 mars", calls: [{stay_extend: {boat_id: b30, until: "2027-03-15"}}]}
  - {kind: command, lang: fr, context: office, say: "Attribue la place D6 au Blue Heron.", calls: [{berth_assign: {boat_id: b17, berth: D6}}]}
  - {kind: retracted, lang: fr, context: office, say: "enregistre le départ du Paloma ah non attends laisse tomber ils sont encore là"}
  - {kind: everyday, lang: es, context: office, say: "Los del Paloma ya sueltan amarras y no vuelven, ciérrales la cuenta", calls: [{boat_checkout: {boat_id: b42}}]}
  - {kind: date, lang: es, context: office, say: "Reserva la grúa para el Mistral mañana a las cuatro y media de la tarde", calls: [{crane_book: {boat_id: b30, start: ["2027-03-11T16:30", "2027-03-11T16:30:00"]}}]}
  - {kind: wrong_id, lang: es, context: office, say: "Pide el vaciado de aguas negras para el Tiburón Dorado"}
  - {kind: everyday, lang: it, context: office, say: "Sta arrivando un motoscafo di sette metri e mezzo, dove lo mettiamo?", calls: [{berth_search: {length_m: 7.5}}]}
  - {kind: context, lang: it, context: office, say: "stacca la corrente alla barca della scheda aperta", calls: [{shore_power_set: {boat_id: b23, enabled: false}}]}
  - {kind: other_object, lang: it, context: office, say: "Prenotami un taxi per la stazione alle cinque"}
  - {kind: everyday, lang: pt, context: office, say: "O Sam diz que o tanque de esgoto do barco dele está quase transbordando, manda alguém lá", calls: [{pumpout_request: {boat_id: b17}}]}
  - {kind: unit, lang: pt, context: office, say: "Lança meio metro cúbico de diesel na conta do Kittiwake", calls: [{fuel_record_sale: {boat_id: b11, fuel: diesel, litres: 500}}]}
  - {kind: reason, lang: pt, context: office, say: "muda o Paloma para a vaga B5 porque vão consertar o píer A", calls: [{berth_assign: {boat_id: b42, berth: B5}}]}
