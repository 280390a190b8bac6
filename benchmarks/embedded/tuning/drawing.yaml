tools:
  setBrush: ["Choose a brush.", {type: pencil|ink|watercolor|airbrush|eraser, "sizePx?": int}]
  setColor: ["Set the paint colour.", {color: red|blue|green|yellow|black|white}]
  addLayer: ["Add a layer.", {name: str}]
  setLayerVisible: ["Show or hide a layer.", {layerId: str, visible: bool}]
  mergeLayers: ["Merge layers into one.", {layerIds: "str[]"}]
  resizeCanvas: ["Resize the canvas.", {widthMm: float, heightMm: float}]
  exportImage: ["Export the drawing now.", {format: png|jpg|svg|pdf, "transparent?": bool}]
  drawPolyline: ["Draw a line through points.", {points: {type: array, items: {type: object, properties: {x: {type: integer}, "y": {type: integer}}, required: [x, "y"]}}}]
  undo: ["Undo the last edits.", {"steps?": int}]
contexts:
  main: {selected: L2, layers: [{id: L1, name: Sketch}, {id: L2, name: Shadows}, {id: L3, name: Sky}]}
cases:
  - {kind: everyday, say: "oops that stroke was awful", calls: [{"undo": {"steps": [1, null]}}]}
  - {kind: everyday, say: "I need something to rub this bit out with", calls: [{"setBrush": {"type": "eraser"}}]}
  - {kind: everyday, say: "gimme the colour of fresh snow to paint with", calls: [{"setColor": {"color": "white"}}]}
  - {kind: everyday, say: "my client wants this as a pdf", calls: [{"exportImage": {"format": "pdf"}}]}
  - {kind: everyday, context: main, say: "the sketch is in the way, I don't want to see it", calls: [{"setLayerVisible": {"layerId": "L1", "visible": false}}]}
  - {kind: everyday, context: main, say: "squash sky and shadows together", calls: [{"mergeLayers": {"layerIds": [["L3", "L2"], ["L2", "L3"]]}}]}
  - {kind: everyday, say: "take me back three strokes", calls: [{"undo": {"steps": 3}}]}
  - {kind: everyday, say: "fresh sheet on top of the stack, call it Highlights", calls: [{"addLayer": {"name": "Highlights"}}]}
  - {kind: everyday, lang: de, say: "Ich hätte jetzt gern den Bleistift in der Hand", calls: [{"setBrush": {"type": "pencil"}}]}
  - {kind: everyday, lang: fr, say: "il me faut un png sans fond", calls: [{"exportImage": {"format": "png", "transparent": true}}]}
  - {kind: everyday, lang: es, context: main, say: "quiero volver a ver el cielo", calls: [{"setLayerVisible": {"layerId": "L3", "visible": true}}]}
  - {kind: everyday, lang: it, say: "adesso vado avanti col giallo", calls: [{"setColor": {"color": "yellow"}}]}
  - {kind: everyday, lang: pt, say: "os dois últimos traços ficaram horríveis, volta atrás", calls: [{"undo": {"steps": 2}}]}
  - {kind: command, say: "Draw a line from 0,0 through 40,90 to 120,30", calls: [{"drawPolyline": {"points": [[{"x": 0, "y": 0}, {"x": 40, "y": 90}, {"x": 120, "y": 30}]]}}]}
  - {kind: command, lang: de, say: "Zieh eine Linie von x 10, y 20 nach x 200, y 20", calls: [{"drawPolyline": {"points": [[{"x": 10, "y": 20}, {"x": 200, "y": 20}]]}}]}
  - {kind: command, say: "merge L4 L6 and L7", calls: [{"mergeLayers": {"layerIds": [["L4", "L6", "L7"]]}}]}
  - {kind: several, say: "ink, four pixels, in black", calls: [{"setBrush": {"type": "ink", "sizePx": 4}}, {"setColor": {"color": "black"}}]}
  - {kind: several, lang: fr, say: "Ajoute un calque Nuages et passe à l'aérographe", calls: [{"addLayer": {"name": "Nuages"}}, {"setBrush": {"type": "airbrush"}}]}
  - {kind: correction, say: "save it out as jpg, no sorry, svg", calls: [{"exportImage": {"format": "svg"}}]}
  - {kind: correction, lang: es, say: "pinta en rojo, no, mejor en verde", calls: [{"setColor": {"color": "green"}}]}
  - {kind: change_of_mind, before: [["Hide L5", {"setLayerVisible": {"layerId": "L5", "visible": false}}]], say: "hmm no, I want it showing after all", calls: [{"setLayerVisible": {"layerId": "L5", "visible": true}}]}
  - {kind: follow_up, before: [["Export as PDF", {"exportImage": {"format": "pdf"}}]], say: "and a jpg too", calls: [{"exportImage": {"format": "jpg"}}]}
  - {kind: follow_up, before: [["Ink at 8 px", {"setBrush": {"type": "ink", "sizePx": 8}}]], say: "make it twenty", calls: [{"setBrush": {"type": "ink", "sizePx": 20}}]}
  - {kind: reply, lang: it, before: [["Aggiungi un livello", "Come lo chiamo?"]], say: "Alberi", calls: [{"addLayer": {"name": "Alberi"}}]}
  - {kind: reply, before: [["Resize the canvas", "To what size?"]], say: "210 by 297 mm", calls: [{"resizeCanvas": {"widthMm": 210, "heightMm": 297}}]}
  - {kind: context, context: main, say: "hide this one", calls: [{"setLayerVisible": {"layerId": "L2", "visible": false}}]}
  - {kind: context, context: main, say: "flatten all three layers", calls: [{"mergeLayers": {"layerIds": [["L1", "L2", "L3"]]}}]}
  - {kind: unit, say: "make the canvas 30 cm wide and 40 cm high", calls: [{"resizeCanvas": {"widthMm": 300, "heightMm": 400}}], written: "resizeCanvas(widthMm=convert(30, \"centimeter\", \"millimeter\"), heightMm=convert(40, \"centimeter\", \"millimeter\"))"}
  - {kind: unit, lang: pt, say: "tela com 50 cm de largura e 20 cm de altura", calls: [{"resizeCanvas": {"widthMm": 500, "heightMm": 200}}], written: "resizeCanvas(widthMm=convert(50, \"centimeter\", \"millimeter\"), heightMm=convert(20, \"centimeter\", \"millimeter\"))"}
  - {kind: reason, say: "Don't export yet, just switch to watercolor", calls: [{"setBrush": {"type": "watercolor"}}]}
  - {kind: reason, say: "blue please, the green looked sickly", calls: [{"setColor": {"color": "blue"}}]}
  - {kind: report, say: "I exported the PNG myself last night"}
  - {kind: report, lang: de, say: "Lena hat L1 und L2 schon zusammengeführt"}
  - {kind: prohibition, context: main, say: "Whatever you do, don't merge Sky and Shadows"}
  - {kind: prohibition, lang: es, say: "No exportes el dibujo en pdf"}
  - {kind: opposite, context: main, say: "Delete the Sketch layer for good"}
  - {kind: opposite, lang: it, say: "Separa di nuovo i livelli uniti il mese scorso in file distinti"}
  - {kind: other_object, say: "Resize the toolbar to 20 by 80 mm"}
  - {kind: other_object, say: "merge my two user accounts"}
  - {kind: later, lang: fr, say: "Exporte en png tous les soirs à 20 h"}
  - {kind: retracted, say: "add a layer called Fog, actually no, forget it"}
  - {kind: missing, lang: pt, say: "Muda o tamanho da tela", reply: "Qual largura e altura você quer?"}
  - {kind: wrong_id, context: main, say: "hide the Dragon layer", reply: "I can't find a layer called Dragon."}
  - {kind: question, context: main, say: "Which layer is selected?", reply: "The Shadows layer is selected."}
  - {kind: chat, say: "that watercolor brush is lovely, thanks", reply: "Glad you like it!"}
