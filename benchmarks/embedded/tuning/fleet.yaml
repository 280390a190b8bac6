instructions: "You assist the dispatcher of a vehicle fleet."
tools:
  fleet_list_vehicles: ["List vehicles with driver, fuel and lock state.", {}]
  fleet_locate: ["Get the position of a vehicle.", {vehicle_id: "str"}]
  fleet_assign_driver: ["Assign a driver.", {vehicle_id: "str", driver: "str"}]
  fleet_book_service: ["Book a workshop visit.", {vehicle_id: "str", job: "oil|tires|brakes|inspection", day: "date"}]
  fleet_lock: ["Lock the doors now.", {vehicle_id: "str"}]
  fleet_speed_limit: ["Set the speed limiter.", {vehicle_id: "str", kmh: "float"}]
  fleet_log_fuel: ["Record a refuelling.", {vehicle_id: "str", liters: "float"}]
  fleet_message: ["Send a text to the cab.", {vehicle_id: "str", text: "str"}]
contexts:
  main: {selected: {id: "V4", model: "Sprinter", driver: "Ilse"}, nearby: [{id: "V6", model: "Transit", driver: "Kofi"}, {id: "V9", model: "Kangoo", driver: "Bram"}]}
cases:
  - {kind: everyday, say: "where on earth has V12 got to", calls: [{fleet_locate: {vehicle_id: "V12"}}]}
  - {kind: everyday, say: "Nadia's taking the wheel of V3, put her on it", calls: [{fleet_assign_driver: {vehicle_id: "V3", driver: "Nadia"}}]}
  - {kind: everyday, say: "V7 is sitting there unlocked, sort it", calls: [{fleet_lock: {vehicle_id: "V7"}}]}
  - {kind: everyday, say: "don't let V2 go over ninety", calls: [{fleet_speed_limit: {vehicle_id: "V2", kmh: 90}}]}
  - {kind: everyday, say: "let V5 know the gate is closed", calls: [{fleet_message: {vehicle_id: "V5", text: ["The gate is closed", any]}}]}
  - {kind: everyday, say: "sixty litres into V8, write that down", calls: [{fleet_log_fuel: {vehicle_id: "V8", liters: 60}}]}
  - {kind: everyday, lang: "de", say: "Wo steckt eigentlich V11?", calls: [{fleet_locate: {vehicle_id: "V11"}}]}
  - {kind: everyday, lang: "fr", say: "Confie le V2 à Mathis", calls: [{fleet_assign_driver: {vehicle_id: "V2", driver: "Mathis"}}]}
  - {kind: everyday, lang: "es", say: "Échale el seguro al V10", calls: [{fleet_lock: {vehicle_id: "V10"}}]}
  - {kind: everyday, lang: "it", say: "Di' al V3 di tornare in deposito", calls: [{fleet_message: {vehicle_id: "V3", text: ["Torna in deposito", any]}}]}
  - {kind: everyday, lang: "pt", say: "Que carros é que temos?", calls: [{fleet_list_vehicles: {}}]}
  - {kind: change_of_mind, say: "scratch that, Owen drives it", calls: [{fleet_assign_driver: {vehicle_id: "V3", driver: "Owen"}}], before: [["put Lena on V3", {fleet_assign_driver: {vehicle_id: "V3", driver: "Lena"}}]]}
  - {kind: change_of_mind, say: "bit slow, let it do 100", calls: [{fleet_speed_limit: {vehicle_id: "V2", kmh: 100}}], before: [["limit V2 to 80", {fleet_speed_limit: {vehicle_id: "V2", kmh: 80}}]]}
  - {kind: change_of_mind, lang: "es", say: "Perdón, que lo lleve Marta", calls: [{fleet_assign_driver: {vehicle_id: "V5", driver: "Marta"}}], before: [["Asigna el V5 a Iker", {fleet_assign_driver: {vehicle_id: "V5", driver: "Iker"}}]]}
  - {kind: date, say: "get V7 in for new tyres on Friday", calls: [{fleet_book_service: {vehicle_id: "V7", job: "tires", day: "2027-03-12"}}], written: "fleet_book_service(vehicle_id=\"V7\", job=\"tires\", day=date(\"Friday\"))"}
  - {kind: date, say: "V1 oil change in two weeks", calls: [{fleet_book_service: {vehicle_id: "V1", job: "oil", day: "2027-03-24"}}], written: "fleet_book_service(vehicle_id=\"V1\", job=\"oil\", day=date(\"in 2 weeks\"))"}
  - {kind: date, lang: "de", say: "V8 soll morgen zur Inspektion", calls: [{fleet_book_service: {vehicle_id: "V8", job: "inspection", day: "2027-03-11"}}], written: "fleet_book_service(vehicle_id=\"V8\", job=\"inspection\", day=date(\"tomorrow\"))"}
  - {kind: date, lang: "fr", say: "Prévois les freins du V5 pour le 25 mars", calls: [{fleet_book_service: {vehicle_id: "V5", job: "brakes", day: "2027-03-25"}}], written: "fleet_book_service(vehicle_id=\"V5\", job=\"brakes\", day=date(\"March 25\"))"}
  - {kind: second_round, say: "lock everything that's unlocked", calls: [{fleet_lock: {vehicle_id: "V20"}}, {fleet_lock: {vehicle_id: "V23"}}], looked_up: [{fleet_list_vehicles: {}}, [{id: "V20", type: "van", driver: "Yusuf", fuel_pct: 70, locked: false}, {id: "V21", type: "truck", driver: "Carla", fuel_pct: 12, locked: true}, {id: "V23", type: "truck", driver: "Piet", fuel_pct: 55, locked: false}]]}
  - {kind: second_round, say: "limit all the trucks to 85", calls: [{fleet_speed_limit: {vehicle_id: "V21", kmh: 85}}, {fleet_speed_limit: {vehicle_id: "V23", kmh: 85}}], looked_up: [{fleet_list_vehicles: {}}, [{id: "V20", type: "van", driver: "Yusuf", fuel_pct: 70, locked: false}, {id: "V21", type: "truck", driver: "Carla", fuel_pct: 12, locked: true}, {id: "V23", type: "truck", driver: "Piet", fuel_pct: 55, locked: false}]]}
  - {kind: second_round, say: "tell anyone under 20 percent fuel to fill up", calls: [{fleet_message: {vehicle_id: "V21", text: ["Fill up", any]}}], looked_up: [{fleet_list_vehicles: {}}, [{id: "V20", type: "van", driver: "Yusuf", fuel_pct: 70, locked: false}, {id: "V21", type: "truck", driver: "Carla", fuel_pct: 12, locked: true}, {id: "V23", type: "truck", driver: "Piet", fuel_pct: 55, locked: false}]]}
  - {kind: second_round, lang: "it", say: "Dov'è il mezzo di Yusuf?", calls: [{fleet_locate: {vehicle_id: "V20"}}], looked_up: [{fleet_list_vehicles: {}}, [{id: "V20", type: "van", driver: "Yusuf", fuel_pct: 70, locked: false}, {id: "V21", type: "truck", driver: "Carla", fuel_pct: 12, locked: true}, {id: "V23", type: "truck", driver: "Piet", fuel_pct: 55, locked: false}]]}
  - {kind: lookup, say: "lock the van Yusuf drives", calls: [{fleet_list_vehicles: {}}]}
  - {kind: lookup, lang: "pt", say: "Onde está a carrinha da Carla?", calls: [{fleet_list_vehicles: {}}]}
  - {kind: context, context: "main", say: "lock this one", calls: [{fleet_lock: {vehicle_id: "V4"}}]}
  - {kind: context, context: "main", say: "where's Kofi right now", calls: [{fleet_locate: {vehicle_id: "V6"}}]}
  - {kind: context, context: "main", say: "give the Kangoo to Suki", calls: [{fleet_assign_driver: {vehicle_id: "V9", driver: "Suki"}}]}
  - {kind: unit, say: "cap V6 at 60 mph", calls: [{fleet_speed_limit: {vehicle_id: "V6", kmh: [96.56064, 96.5606, 96.561, 96.56, 96.6]}}], written: "fleet_speed_limit(vehicle_id=\"V6\", kmh=convert(60, \"mile/hour\", \"kilometer/hour\"))"}
  - {kind: several, say: "lock V1 and find V2", calls: [{fleet_lock: {vehicle_id: "V1"}}, {fleet_locate: {vehicle_id: "V2"}}]}
  - {kind: correction, say: "log 45 litres for V3, no, 54", calls: [{fleet_log_fuel: {vehicle_id: "V3", liters: 54}}]}
  - {kind: follow_up, say: "and V14?", calls: [{fleet_locate: {vehicle_id: "V14"}}], before: [["where is V13", {fleet_locate: {vehicle_id: "V13"}}, {place: "Depot"}]]}
  - {kind: report, say: "Kofi locked V6 before he left"}
  - {kind: report, lang: "de", say: "Den Ölwechsel für V1 buche ich selbst"}
  - {kind: prohibition, lang: "fr", say: "Ne verrouille pas le V7"}
  - {kind: opposite, say: "unlock V7"}
  - {kind: opposite, lang: "it", say: "Sblocca le porte del V3"}
  - {kind: other_object, say: "lock my laptop screen"}
  - {kind: later, say: "lock V4 at ten tonight"}
  - {kind: retracted, say: "put Ben on V2, no wait, leave it as it is"}
  - {kind: missing, lang: "es", say: "Pide cita para los frenos del V5", reply: "¿Para qué día?"}
  - {kind: wrong_id, say: "lock Greta's van", looked_up: [{fleet_list_vehicles: {}}, [{id: "V20", type: "van", driver: "Yusuf", fuel_pct: 70, locked: false}, {id: "V21", type: "truck", driver: "Carla", fuel_pct: 12, locked: true}, {id: "V23", type: "truck", driver: "Piet", fuel_pct: 55, locked: false}]], reply: "I found no vehicle driven by Greta."}
  - {kind: question, context: "main", say: "who's driving this one", reply: "Ilse is driving it."}
  - {kind: done, lang: "pt", say: "Tranca o camião da Carla", looked_up: [{fleet_list_vehicles: {}}, [{id: "V20", type: "van", driver: "Yusuf", fuel_pct: 70, locked: false}, {id: "V21", type: "truck", driver: "Carla", fuel_pct: 12, locked: true}, {id: "V23", type: "truck", driver: "Piet", fuel_pct: 55, locked: false}]], reply: "O camião da Carla já está trancado."}
  - {kind: unknown, say: "how much do new tires cost for a Sprinter"}
  - {kind: reply, before: [["V15 needs a new driver", "Who should drive it?"]], say: "Amara", calls: [{fleet_assign_driver: {vehicle_id: "V15", driver: "Amara"}}]}
