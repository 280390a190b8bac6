tools:
  findSamples: ["Search samples by project or label.", {query: str}]
  moveSamples: ["Move samples to a storage.", {ids: "str[]", storage: fridge|freezer|bench}]
  discardSample: ["Discard a sample.", {id: str}]
  startCentrifuge: ["Start the centrifuge now.", {rpm: int, minutes: float, "cooled?": bool}]
  setIncubator: ["Set the incubator temperature.", {celsius: float}]
  bookInstrument: ["Book an instrument.", {instrument: microscope|sequencer|hplc, start: datetime}]
  orderReagents: ["Order reagents.", {items: {type: array, items: {type: object, properties: {name: {type: string}, bottles: {type: integer}}, required: [name, bottles]}}}]
  logWeight: ["Record a sample's weight.", {id: str, mg: float}]
  addNote: ["Write in the lab notebook.", {text: str}]
contexts:
  main: {scanned: A7, incubator_c: 30, rack: [{id: A7, label: liver}, {id: A8, label: plasma}, {id: A9, label: control}]}
cases:
  - {kind: everyday, say: "give them a spin, four thousand for ten minutes", calls: [{"startCentrifuge": {"rpm": 4000, "minutes": 10}}]}
  - {kind: everyday, say: "B2 is mouldy, bin it", calls: [{"discardSample": {"id": "B2"}}]}
  - {kind: everyday, say: "the cells want thirty seven degrees", calls: [{"setIncubator": {"celsius": 37}}]}
  - {kind: everyday, say: "C1 and C2 need to go on deep freeze", calls: [{"moveSamples": {"ids": [["C1", "C2"]], "storage": "freezer"}}]}
  - {kind: everyday, say: "jot down buffer looked cloudy", calls: [{"addNote": {"text": ["buffer looked cloudy", any]}}]}
  - {kind: everyday, say: "scale says 42 milligrams for D5", calls: [{"logWeight": {"id": "D5", "mg": 42}}]}
  - {kind: everyday, say: "get us two bottles of ethanol and one of acetone", calls: [{"orderReagents": {"items": [[{"name": "ethanol", "bottles": 2}, {"name": "acetone", "bottles": 1}]]}}]}
  - {kind: everyday, say: "where did the Orion tubes end up", calls: [{"findSamples": {"query": "Orion"}}]}
  - {kind: everyday, lang: de, say: "B9 ist hinüber, weg damit", calls: [{"discardSample": {"id": "B9"}}]}
  - {kind: everyday, lang: fr, say: "E3 et E4 vont au frigo", calls: [{"moveSamples": {"ids": [["E3", "E4"]], "storage": "fridge"}}]}
  - {kind: everyday, lang: es, say: "dale cinco minutos a 3000 vueltas, en frío", calls: [{"startCentrifuge": {"rpm": 3000, "minutes": 5, "cooled": true}}]}
  - {kind: everyday, lang: it, say: "le colture devono stare a ventotto gradi", calls: [{"setIncubator": {"celsius": 28}}]}
  - {kind: command, lang: pt, say: "Encomende três frascos de metanol", calls: [{"orderReagents": {"items": [[{"name": "metanol", "bottles": 3}]]}}]}
  - {kind: lookup, say: "throw out the expired Vega samples", calls: [{"findSamples": {"query": "Vega"}}]}
  - {kind: several, say: "incubator to 25 and move F1 to the bench", calls: [{"setIncubator": {"celsius": 25}}, {"moveSamples": {"ids": [["F1"]], "storage": "bench"}}]}
  - {kind: several, lang: it, say: "scarta G1 e G2", calls: [{"discardSample": {"id": "G1"}}, {"discardSample": {"id": "G2"}}]}
  - {kind: correction, say: "spin 8 minutes at 5000, no 6000", calls: [{"startCentrifuge": {"rpm": 6000, "minutes": 8}}]}
  - {kind: change_of_mind, lang: de, before: [["H2 in den Gefrierschrank", {"moveSamples": {"ids": ["H2"], "storage": "freezer"}}]], say: "Doch lieber in den Kühlschrank", calls: [{"moveSamples": {"ids": [["H2"]], "storage": "fridge"}}]}
  - {kind: follow_up, before: [["log 44 mg for D6", {"logWeight": {"id": "D6", "mg": 44}}]], say: "D7 is 39", calls: [{"logWeight": {"id": "D7", "mg": 39}}]}
  - {kind: reply, before: [["centrifuge at 2000", "For how long?"]], say: "twelve minutes", calls: [{"startCentrifuge": {"rpm": 2000, "minutes": 12}}]}
  - {kind: context, context: main, say: "toss this one", calls: [{"discardSample": {"id": "A7"}}]}
  - {kind: context, lang: pt, context: main, say: "plasma e controle para o congelador", calls: [{"moveSamples": {"ids": [["A8", "A9"]], "storage": "freezer"}}]}
  - {kind: second_round, looked_up: [{"findSamples": {"query": "Vega"}}, [{"id": "V1", "expired": true}, {"id": "V2", "expired": false}, {"id": "V3", "expired": true}]], say: "throw out the expired Vega samples", calls: [{"discardSample": {"id": "V1"}}, {"discardSample": {"id": "V3"}}]}
  - {kind: second_round, looked_up: [{"findSamples": {"query": "Lyra"}}, [{"id": "K4"}, {"id": "K5"}]], say: "all Lyra samples into the fridge", calls: [{"moveSamples": {"ids": [["K4", "K5"]], "storage": "fridge"}}]}
  - {kind: date, say: "I need the scope tomorrow at 2 pm", calls: [{"bookInstrument": {"instrument": "microscope", "start": ["2027-03-11T14:00", "2027-03-11T14:00:00"]}}], written: "bookInstrument(instrument=\"microscope\", start=date(\"tomorrow\", \"14:00\"))"}
  - {kind: date, lang: fr, say: "réserve le séquenceur lundi à 9 h", calls: [{"bookInstrument": {"instrument": "sequencer", "start": ["2027-03-15T09:00", "2027-03-15T09:00:00"]}}], written: "bookInstrument(instrument=\"sequencer\", start=date(\"Monday\", \"09:00\"))"}
  - {kind: unit, say: "incubator at 86 fahrenheit", calls: [{"setIncubator": {"celsius": 30}}], written: "setIncubator(celsius=convert(86, \"fahrenheit\", \"celsius\"))"}
  - {kind: unit, lang: es, say: "anota 1,5 gramos para M3", calls: [{"logWeight": {"id": "M3", "mg": 1500}}], written: "logWeight(id=\"M3\", mg=convert(1.5, \"gram\", \"milligram\"))"}
  - {kind: unit, say: "thirty second spin at 1000 rpm", calls: [{"startCentrifuge": {"rpm": 1000, "minutes": 0.5}}], written: "startCentrifuge(rpm=1000, minutes=convert(30, \"second\", \"minute\"))"}
  - {kind: reason, say: "don't discard N1, put it in the freezer", calls: [{"moveSamples": {"ids": [["N1"]], "storage": "freezer"}}]}
  - {kind: reason, say: "incubator to 35, it was too warm overnight", calls: [{"setIncubator": {"celsius": 35}}]}
  - {kind: report, say: "Priya already ordered two bottles of ethanol"}
  - {kind: report, lang: fr, say: "Je lancerai la centrifugeuse moi-même"}
  - {kind: prohibition, say: "A9 must not be discarded"}
  - {kind: prohibition, lang: es, say: "No subas la incubadora a 40"}
  - {kind: opposite, say: "cancel my HPLC booking"}
  - {kind: opposite, lang: de, say: "Stopp die Zentrifuge"}
  - {kind: other_object, say: "book the meeting room tomorrow at ten"}
  - {kind: other_object, lang: it, say: "Imposta il forno a 180 gradi"}
  - {kind: later, say: "drop the incubator to 20 at midnight"}
  - {kind: retracted, lang: pt, say: "Descarta B4, não, espera, deixa como está"}
  - {kind: missing, say: "log the weight of D9", reply: "How much does D9 weigh?"}
  - {kind: question, context: main, say: "what's the incubator set to", reply: "It's set to 30 °C."}
  - {kind: done, looked_up: [{"findSamples": {"query": "Nova"}}, [{"id": "N6", "storage": "freezer"}]], say: "put the Nova samples in the freezer", reply: "The only Nova sample is already in the freezer."}
  - {kind: unrelated, say: "who won the rugby"}
