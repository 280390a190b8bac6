instructions: You help run a nursery's greenhouses.
tools:
  startIrrigation: ["Water a bed now.", {bed: int, litres: float}]
  setVent: ["Position the roof vents.", {house: "north|south", openPercent: int}]
  setHeating: ["Set the target temperature.", {house: "north|south", celsius: float}]
  growLights: ["Switch the grow lights.", {house: "north|south", enabled: bool}]
  readSensor: ["Get a live reading.", {house: "north|south", metric: "temperature|humidity|co2"}]
  doseFertilizer: ["Add liquid feed to a bed.", {bed: int, ml: float}]
  findTrays: ["Find seed trays and their ids.", {crop: str}]
  discardTray: ["Write off a seed tray.", {trayId: str}]
  planSowing: ["Put a sowing in the calendar.", {crop: str, date: date, "trays?": int}]
contexts:
  g: {selectedBed: 4, beds: [{bed: 1, crop: tomatoes, house: south}, {bed: 2, crop: cucumbers, house: south}, {bed: 3, crop: lettuce, house: north}, {bed: 4, crop: basil, house: north}]}
cases:
  - {kind: command, say: "bed six twelve litres of water", calls: [{startIrrigation: {bed: 6, litres: 12}}]}
  - {kind: command, lang: fr, say: "Chauffe la serre nord à dix-huit degrés", calls: [{setHeating: {house: north, celsius: 18}}]}
  - {kind: command, say: "Would you put the south grow lights on?", calls: [{growLights: {house: south, enabled: true}}]}
  - {kind: everyday, say: "It's a sauna in the south house, throw the roof wide open", calls: [{setVent: {house: south, openPercent: 100}}]}
  - {kind: everyday, lang: de, context: g, say: "Die Gurken haben Durst, gönn ihnen acht Liter", calls: [{startIrrigation: {bed: 2, litres: 8}}]}
  - {kind: everyday, say: "tray T-88 is a goner, compost heap", calls: [{discardTray: {trayId: T-88}}]}
  - {kind: lookup, say: "how muggy is it in north", calls: [{readSensor: {house: north, metric: humidity}}]}
  - {kind: lookup, lang: es, say: "¿Cuántos grados hace en el invernadero sur?", calls: [{readSensor: {house: south, metric: temperature}}]}
  - {kind: lookup, say: "Bin the kale trays", calls: [{findTrays: {crop: kale}}]}
  - {kind: several, say: "North house: vents shut, heat to 16, lamps off", calls: [{setVent: {house: north, openPercent: 0}}, {setHeating: {house: north, celsius: 16}}, {growLights: {house: north, enabled: false}}]}
  - {kind: several, lang: it, say: "Dai 5 litri d'acqua all'aiuola 1 e 30 ml di concime alla 3", calls: [{startIrrigation: {bed: 1, litres: 5}}, {doseFertilizer: {bed: 3, ml: 30}}]}
  - {kind: correction, say: "forty mil of feed on bed two sorry bed five", calls: [{doseFertilizer: {bed: 5, ml: 40}}]}
  - {kind: correction, lang: pt, say: "Aquecimento da estufa sul a 25, não, a 22 graus", calls: [{setHeating: {house: south, celsius: 22}}]}
  - {kind: change_of_mind, before: [["Open the north vents to 60", {setVent: {house: north, openPercent: 60}}]], say: "Bad idea, it's hailing. Shut them.", calls: [{setVent: {house: north, openPercent: 0}}]}
  - {kind: follow_up, lang: de, before: [["CO2 im Nordhaus?", {readSensor: {house: north, metric: co2}}, {ppm: 640}]], say: "Und im Südhaus?", calls: [{readSensor: {house: south, metric: co2}}]}
  - {kind: reply, before: [["Water bed 7", "How many litres?"]], say: "nine should do", calls: [{startIrrigation: {bed: 7, litres: 9}}]}
  - {kind: context, context: g, say: "This one gets 25 ml of feed", calls: [{doseFertilizer: {bed: 4, ml: 25}}]}
  - {kind: context, lang: fr, context: g, say: "Éteins les lampes dans la serre des tomates", calls: [{growLights: {house: south, enabled: false}}]}
  - {kind: second_round, say: "Write off whichever leek trays have gone mouldy", looked_up: [{findTrays: {crop: leek}}, [{id: T-10, state: healthy}, {id: T-11, state: mould}, {id: T-14, state: mould}]], calls: [{discardTray: {trayId: T-11}}, {discardTray: {trayId: T-14}}]}
  - {kind: second_round, say: "get rid of the oldest chilli tray", looked_up: [{findTrays: {crop: chilli}}, [{id: T-31, sown: "2027-02-20"}, {id: T-35, sown: "2027-01-08"}]], calls: [{discardTray: {trayId: T-35}}]}
  - {kind: date, say: "Pencil in six trays of radishes for a week from today", calls: [{planSowing: {crop: [radishes, radish], date: "2027-03-17", trays: 6}}], written: 'planSowing(crop="radishes", date=date("in 7 days"), trays=6)'}
  - {kind: date, lang: es, say: "Programa la siembra de espinacas para pasado mañana", calls: [{planSowing: {crop: [espinacas, espinaca, spinach], date: "2027-03-12"}}], written: 'planSowing(crop="espinacas", date=date("in 2 days"))'}
  - {kind: unit, say: "a quarter litre of fertiliser for bed 8", calls: [{doseFertilizer: {bed: 8, ml: 250}}], written: 'doseFertilizer(bed=8, ml=convert(0.25, "liter", "milliliter"))'}
  - {kind: unit, say: "keep south at 77 F", calls: [{setHeating: {house: south, celsius: 25}}], written: 'setHeating(house="south", celsius=convert(77, "fahrenheit", "celsius"))'}
  - {kind: reason, context: g, say: "Owen never got round to the lettuce, so give it ten litres of water", calls: [{startIrrigation: {bed: 3, litres: 10}}]}
  - {kind: reason, lang: pt, say: "Hoje não há sol nenhum, acende as luzes da estufa norte", calls: [{growLights: {house: north, enabled: true}}]}
  - {kind: report, say: "I gave bed 3 ten litres with the can this morning"}
  - {kind: report, lang: de, say: "Heike hat Schale T-20 schon ausgebucht"}
  - {kind: prohibition, lang: it, say: "Non mettere i 50 ml di concime nell'aiuola 2"}
  - {kind: opposite, say: "Take Friday's pea sowing off the calendar"}
  - {kind: other_object, say: "Put 20 litres of diesel in the tractor"}
  - {kind: other_object, lang: fr, say: "Règle le four à 180 degrés"}
  - {kind: later, say: "if south goes over thirty open the vents to 80 percent"}
  - {kind: missing, lang: es, say: "Échale abono al bancal 5", reply: "¿Cuántos mililitros de abono para el bancal 5?"}
  - {kind: retracted, say: "Discard T-42. Hang on, no, something's sprouting, keep it."}
  - {kind: wrong_id, context: g, say: "six litres on the strawberries", reply: "I can't find a bed with strawberries."}
  - {kind: question, context: g, say: "What's growing in bed 2?", reply: "Bed 2 has cucumbers."}
  - {kind: done, lang: pt, say: "Descarta os tabuleiros de salsa", looked_up: [{findTrays: {crop: salsa}}, []], reply: "Não encontrei nenhum tabuleiro de salsa."}
  - {kind: chat, context: g, say: "the basil smells amazing today", reply: "Nothing beats the smell of fresh basil!"}
  - {kind: unrelated, say: "Give me a rhyme for orange"}
