instructions: You control a house. Target one device by its name, or a group by area or floor and domain.
tools:
  HomeTurnOn: ["Turns on a device or a group of devices.", {"name?": str, "area?": str, "floor?": str, "domain?": "light|fan|switch"}]
  HomeTurnOff: ["Turns off a device or a group of devices.", {"name?": str, "area?": str, "floor?": str, "domain?": "light|fan|switch"}]
  HomeLightSet: ["Sets the brightness or color of lights.", {"name?": str, "area?": str, "floor?": str, "brightness?": "int: Percent", "color?": "red|green|blue|orange|purple|white"}]
  HomeSetPosition: ["Opens, closes or positions a cover.", {"name?": str, "area?": str, "floor?": str, position: "int: 0 is closed, 100 is open"}]
  HomeSetTemperature: ["Sets the thermostat of the house.", {temperature: "float: Celsius"}]
  HomeMediaPause: ["Pauses a media player.", {"name?": str, "area?": str}]
  HomeMediaNext: ["Skips to the next item.", {"name?": str, "area?": str}]
  HomeSetVolume: ["Sets the volume of a media player.", {"name?": str, "area?": str, volume_level: "int: 0 to 100"}]
  HomeVacuumStart: ["Starts the vacuum.", {"area?": "str: Clean only this area"}]
  HomeListAdd: ["Adds an item to a list.", {list: "shopping|chores", item: str, "due?": date}]
  HomeListGet: ["Returns the open items of a list, with ids.", {list: "shopping|chores"}]
  HomeListComplete: ["Ticks off a list item.", {item_id: str}]
contexts:
  h:
    floors: {Downstairs: [Kitchen, Lounge], Upstairs: [Bedroom, Study]}
    columns: name, domain, area, state
    devices:
      - [Pendant, light, Kitchen, "on"]
      - [Spots, light, Kitchen, "on"]
      - [Coffee Maker, switch, Kitchen, "off"]
      - [Radio, media_player, Kitchen, playing]
      - [Arc Lamp, light, Lounge, "off"]
      - [Chandelier, light, Lounge, "off"]
      - [Sonos, media_player, Lounge, playing]
      - [Curtain, cover, Lounge, open]
      - [Night Light, light, Bedroom, "on"]
      - [Ceiling Fan, fan, Bedroom, "off"]
      - [Shutter, cover, Bedroom, closed]
      - [Desk Lamp, light, Study, "on"]
      - [Printer, switch, Study, "on"]
    thermostat: 19
cases:
  - {kind: command, context: h, say: "arc lamp on please", calls: [{HomeTurnOn: {name: Arc Lamp, area: [Lounge, null], floor: [Downstairs, null], domain: [light, null]}}]}
  - {kind: command, lang: de, context: h, say: "Mach in der Küche alle Lichter aus", calls: [{HomeTurnOff: {area: Kitchen, floor: [Downstairs, null], domain: light}}]}
  - {kind: command, lang: fr, context: h, say: "Mets la veilleuse en orange", calls: [{HomeLightSet: {name: Night Light, area: [Bedroom, null], floor: [Upstairs, null], color: orange}}]}
  - {kind: command, context: h, say: "sonos volume thirty five", calls: [{HomeSetVolume: {name: Sonos, area: [Lounge, null], volume_level: 35}}]}
  - {kind: everyday, context: h, say: "kill every light upstairs", calls: [{HomeTurnOff: {floor: Upstairs, domain: light}}]}
  - {kind: everyday, context: h, say: "Ugh, not this song again. Sonos, give me another one.", calls: [{HomeMediaNext: {name: Sonos, area: [Lounge, null]}}]}
  - {kind: everyday, lang: es, context: h, say: "Hay migas por todo el suelo de la cocina, manda al robot", calls: [{HomeVacuumStart: {area: Kitchen}}]}
  - {kind: everyday, context: h, say: "we're out of oat milk, jot that down for the supermarket", calls: [{HomeListAdd: {list: shopping, item: oat milk}}]}
  - {kind: lookup, context: h, say: "What do I still have to buy?", calls: [{HomeListGet: {list: shopping}}]}
  - {kind: lookup, lang: it, context: h, say: "Spunta le uova dalla lista della spesa", calls: [{HomeListGet: {list: shopping}}]}
  - {kind: several, context: h, say: "Draw the curtain shut and put the chandelier at 20 percent", calls: [{HomeSetPosition: {name: Curtain, area: [Lounge, null], floor: [Downstairs, null], position: 0}}, {HomeLightSet: {name: Chandelier, area: [Lounge, null], floor: [Downstairs, null], brightness: 20}}]}
  - {kind: several, lang: pt, context: h, say: "Liga a cafeteira e desliga a impressora", calls: [{HomeTurnOn: {name: Coffee Maker, area: [Kitchen, null], floor: [Downstairs, null], domain: [switch, null]}}, {HomeTurnOff: {name: Printer, area: [Study, null], floor: [Upstairs, null], domain: [switch, null]}}]}
  - {kind: correction, context: h, say: "switch off the pendant no sorry the spots", calls: [{HomeTurnOff: {name: Spots, area: [Kitchen, null], floor: [Downstairs, null], domain: [light, null]}}]}
  - {kind: correction, lang: de, context: h, say: "Heizung auf 23, ach nee, 21 reicht", calls: [{HomeSetTemperature: {temperature: 21}}]}
  - {kind: change_of_mind, context: h, before: [["Ceiling fan on", {HomeTurnOn: {name: Ceiling Fan}}]], say: "brr no, I don't want it after all", calls: [{HomeTurnOff: {name: Ceiling Fan, area: [Bedroom, null], floor: [Upstairs, null], domain: [fan, null]}}]}
  - {kind: follow_up, context: h, before: [["Make the pendant blue", {HomeLightSet: {name: Pendant, color: blue}}]], say: "same for the desk lamp", calls: [{HomeLightSet: {name: Desk Lamp, area: [Study, null], floor: [Upstairs, null], color: blue}}]}
  - {kind: reply, lang: fr, context: h, before: [["Change le volume de la radio", "À quel niveau ?"]], say: "quinze", calls: [{HomeSetVolume: {name: Radio, area: [Kitchen, null], volume_level: 15}}]}
  - {kind: context, context: h, say: "two degrees warmer than it's set now", calls: [{HomeSetTemperature: {temperature: 21}}]}
  - {kind: context, context: h, say: "I'm done printing, cut the power to that thing", calls: [{HomeTurnOff: {name: Printer, area: [Study, null], floor: [Upstairs, null], domain: [switch, null]}}]}
  - {kind: second_round, context: h, say: "Tick off all the fruit on the shopping list", looked_up: [{HomeListGet: {list: shopping}}, [{id: s1, item: pears}, {id: s2, item: bleach}, {id: s3, item: bananas}, {id: s4, item: rice}]], calls: [{HomeListComplete: {item_id: s1}}, {HomeListComplete: {item_id: s3}}]}
  - {kind: second_round, lang: es, context: h, say: "Marca como hecha la tarea de las ventanas", looked_up: [{HomeListGet: {list: chores}}, [{id: c4, item: mow lawn}, {id: c7, item: wash windows}]], calls: [{HomeListComplete: {item_id: c7}}]}
  - {kind: date, context: h, say: "New chore: descale the kettle, due the day after tomorrow", calls: [{HomeListAdd: {list: chores, item: [descale the kettle, descale kettle], due: "2027-03-12"}}], written: 'HomeListAdd(list="chores", item="descale the kettle", due=date("in 2 days"))'}
  - {kind: unit, context: h, say: "thermostat to 68 fahrenheit", calls: [{HomeSetTemperature: {temperature: 20}}], written: 'HomeSetTemperature(temperature=convert(68, "fahrenheit", "celsius"))'}
  - {kind: unit, lang: it, context: h, say: "Apri la tapparella a metà", calls: [{HomeSetPosition: {name: Shutter, area: [Bedroom, null], floor: [Upstairs, null], position: 50}}]}
  - {kind: reason, context: h, say: "Pause the radio, I can't hear a word Gran is saying", calls: [{HomeMediaPause: {name: Radio, area: [Kitchen, null]}}]}
  - {kind: reason, context: h, say: "Don't touch the curtain, just give me all the lounge lights", calls: [{HomeTurnOn: {area: Lounge, floor: [Downstairs, null], domain: light}}]}
  - {kind: report, context: h, say: "Nils turned the desk lamp on earlier"}
  - {kind: report, lang: pt, context: h, say: "Eu mesma vou fechar a cortina, pode deixar"}
  - {kind: prohibition, lang: de, context: h, say: "Den Drucker bitte auf keinen Fall ausschalten"}
  - {kind: opposite, context: h, say: "go back to the previous track on the Sonos"}
  - {kind: other_object, context: h, say: "Pause my newspaper subscription"}
  - {kind: later, context: h, say: "turn on the coffee maker at six thirty tomorrow"}
  - {kind: later, lang: fr, context: h, say: "Lance l'aspirateur dès qu'on sera partis"}
  - {kind: missing, context: h, say: "add something to the shopping list for me", reply: "What should go on the shopping list?"}
  - {kind: retracted, lang: es, context: h, say: "Enciende el ventilador... no, mejor déjalo"}
  - {kind: wrong_id, context: h, say: "Switch on the aquarium pump in the garage", reply: "I can't find an aquarium pump or a garage."}
  - {kind: question, context: h, say: "is the printer still on", reply: "Yes, the printer is still on."}
  - {kind: done, context: h, say: "Put butter on the shopping list unless it's already there", looked_up: [{HomeListGet: {list: shopping}}, [{id: s1, item: butter}, {id: s2, item: leeks}]], reply: "Butter is already on the shopping list."}
  - {kind: chat, lang: it, context: h, say: "Che bella luce, grazie mille", reply: "Prego, mi fa piacere che ti piaccia!"}
  - {kind: unrelated, context: h, say: "Who invented the light bulb?"}
