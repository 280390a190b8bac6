instructions: "You look after a mountain cabin."
tools:
  cabin_switch: ["Turn things on or off. For valves and shutters, on opens and off closes.", {"state": "on|off", "target?": "str: Name of a single device", "place?": "str: Room or outdoor area", "floor?": "str", "device_class?": "light|switch|valve|shutter|fan|audio"}]
  cabin_inspect: ["Read sensor details of devices.", {"target?": "str: Name of a single device", "place?": "str: Room or outdoor area", "floor?": "str", "device_class?": "light|switch|valve|shutter|fan|audio"}]
  cabin_light_set: ["Brightness and colour.", {"target?": "str: Name of a single device", "place?": "str: Room or outdoor area", "floor?": "str", "brightness?": "int: 1-100", "colour?": "red|amber|green|blue|white"}]
  cabin_position_set: ["Partly open a shutter or valve.", {"percent": "int", "target?": "str: Name of a single device", "place?": "str: Room or outdoor area", "device_class?": "light|switch|valve|shutter|fan|audio"}]
  cabin_heater_set: ["Heater target.", {"temp_c": "float", "target?": "str: Name of a single device", "place?": "str: Room or outdoor area", "floor?": "str"}]
  cabin_fan_set: ["Fan speed.", {"percent": "int", "target?": "str: Name of a single device", "place?": "str: Room or outdoor area"}]
  cabin_audio_pause: ["Pause audio.", {"target?": "str: Name of a single device", "place?": "str: Room or outdoor area"}]
  cabin_audio_play: ["Resume audio.", {"target?": "str: Name of a single device", "place?": "str: Room or outdoor area"}]
  cabin_audio_skip: ["Change track.", {"direction": "next|previous", "target?": "str: Name of a single device", "place?": "str: Room or outdoor area"}]
  cabin_audio_volume: ["Set volume from 0 to 10.", {"volume": "int", "target?": "str: Name of a single device", "place?": "str: Room or outdoor area"}]
  cabin_list_add: ["Add to a list.", {"list_name": "str", "item": "str"}]
  cabin_list_check_off: ["Mark a list item done.", {"list_name": "str", "item": "str"}]
  cabin_timer_set: ["Start a timer.", {"hours?": "int", "minutes?": "int", "seconds?": "int", "name?": "str"}]
  cabin_timer_status: ["Time left on timers.", {"name?": "str"}]
contexts:
  cabin: {"Great Room": ["Antler Lamp (light): on", "Storm Shutter (shutter): open", "Stove Blower (fan): on"], "Porch": ["Porch Lantern (light): off", "String Lights (light): off", "Boombox (audio): playing"], "Bathhouse": ["Sauna (switch): off"], "Cellar": ["Water Main (valve): open"], "Bunkroom": ["Bunk Heater (heater): 16"], "floors": {"Main": ["Great Room", "Porch"], "Attic": ["Bunkroom"]}, "lists": ["Supplies", "Repairs"]}
  serra: {"Sala": ["Candeeiro (light): off", "Ventoinha (fan): off", "Coluna (audio): playing"], "Varanda": ["Lanterna (light): on"], "Quarto": ["Aquecedor (heater): 17", "Estore (shutter): closed"], "lists": ["Compras"]}
cases:
  - {kind: everyday, context: cabin, say: "get the sauna warming", calls: [{"cabin_switch": {"state": "on", "target": "Sauna", "place": ["Bathhouse", null]}}]}
  - {kind: reason, context: cabin, say: "pipe's burst, shut the water main!", calls: [{"cabin_switch": {"state": "off", "target": "Water Main", "place": ["Cellar", null]}}]}
  - {kind: command, context: cabin, say: "porch lights on", calls: [{"cabin_switch": {"state": "on", "place": "Porch", "device_class": "light"}}]}
  - {kind: command, context: cabin, say: "all the lights on the main floor off", calls: [{"cabin_switch": {"state": "off", "floor": "Main", "device_class": "light"}}]}
  - {kind: everyday, context: cabin, say: "wind's picking up, batten down the storm shutter", calls: [{"cabin_switch": {"state": "off", "target": "Storm Shutter", "place": ["Great Room", null]}}]}
  - {kind: command, context: cabin, say: "storm shutter to 70 percent", calls: [{"cabin_position_set": {"percent": 70, "target": "Storm Shutter", "place": ["Great Room", null]}}]}
  - {kind: command, context: cabin, say: "antler lamp amber", calls: [{"cabin_light_set": {"target": "Antler Lamp", "place": ["Great Room", null], "colour": "amber"}}]}
  - {kind: everyday, context: cabin, say: "we're stargazing, string lights red and only ten percent", calls: [{"cabin_light_set": {"target": "String Lights", "place": ["Porch", null], "brightness": 10, "colour": "red"}}]}
  - {kind: everyday, context: cabin, say: "kids are freezing, bunk heater to twenty one", calls: [{"cabin_heater_set": {"temp_c": 21, "target": "Bunk Heater", "place": ["Bunkroom", null]}}]}
  - {kind: command, context: cabin, say: "stove blower 45", calls: [{"cabin_fan_set": {"percent": 45, "target": "Stove Blower", "place": ["Great Room", null]}}]}
  - {kind: everyday, context: cabin, say: "was that an owl? pause the boombox", calls: [{"cabin_audio_pause": {"target": "Boombox", "place": ["Porch", null]}}]}
  - {kind: everyday, context: cabin, say: "boombox, the song before this one", calls: [{"cabin_audio_skip": {"direction": "previous", "target": "Boombox", "place": ["Porch", null]}}]}
  - {kind: command, context: cabin, say: "crank the boombox to 8", calls: [{"cabin_audio_volume": {"volume": 8, "target": "Boombox", "place": ["Porch", null]}}]}
  - {kind: command, context: cabin, say: "add lamp oil to supplies", calls: [{"cabin_list_add": {"list_name": "Supplies", "item": "lamp oil"}}]}
  - {kind: everyday, context: cabin, say: "got the matches, tick them off supplies", calls: [{"cabin_list_check_off": {"list_name": "Supplies", "item": "matches"}}]}
  - {kind: command, context: cabin, say: "stew timer two hours fifteen minutes", calls: [{"cabin_timer_set": {"hours": 2, "minutes": 15, "name": "stew"}}]}
  - {kind: lookup, context: cabin, say: "how long's left on the bread timer", calls: [{"cabin_timer_status": {"name": "bread"}}]}
  - {kind: lookup, context: cabin, say: "how hot has the sauna got", calls: [{"cabin_inspect": {"target": "Sauna", "place": ["Bathhouse", null]}}]}
  - {kind: several, context: cabin, say: "sauna off and porch lantern on", calls: [{"cabin_switch": {"state": "off", "target": "Sauna", "place": ["Bathhouse", null]}}, {"cabin_switch": {"state": "on", "target": "Porch Lantern", "place": ["Porch", null]}}]}
  - {kind: correction, context: cabin, say: "time forty seconds, wait, fifty", calls: [{"cabin_timer_set": {"seconds": 50}}]}
  - {kind: follow_up, context: cabin, before: [["bunk heater 22", {"cabin_heater_set": {"temp_c": 22, "target": "Bunk Heater"}}]], say: "make it 19 instead", calls: [{"cabin_heater_set": {"temp_c": 19, "target": "Bunk Heater", "place": ["Bunkroom", null]}}]}
  - {kind: change_of_mind, context: cabin, before: [["close the water main", {"cabin_switch": {"state": "off", "target": "Water Main"}}]], say: "oops open it back up, Tom's in the shower", calls: [{"cabin_switch": {"state": "on", "target": "Water Main", "place": ["Cellar", null]}}]}
  - {kind: reply, context: cabin, before: [["put loose gutter on a list", "Supplies or Repairs?"]], say: "repairs", calls: [{"cabin_list_add": {"list_name": "Repairs", "item": "loose gutter"}}]}
  - {kind: context, context: serra, say: "heater to 20", calls: [{"cabin_heater_set": {"temp_c": 20, "target": "Aquecedor", "place": ["Quarto", null]}}]}
  - {kind: command, context: cabin, say: "unpause boombox", calls: [{"cabin_audio_play": {"target": "Boombox", "place": ["Porch", null]}}]}
  - {kind: command, context: cabin, say: "antler lamp off", calls: [{"cabin_switch": {"state": "off", "target": "Antler Lamp", "place": ["Great Room", null]}}]}
  - {kind: command, lang: pt, context: serra, say: "Acende o candeeiro", calls: [{"cabin_switch": {"state": "on", "target": "Candeeiro", "place": ["Sala", null]}}]}
  - {kind: command, lang: pt, context: serra, say: "ventoinha a sessenta por cento", calls: [{"cabin_fan_set": {"percent": 60, "target": "Ventoinha", "place": ["Sala", null]}}]}
  - {kind: everyday, lang: pt, context: serra, say: "Já é dia, sobe o estore", calls: [{"cabin_switch": {"state": "on", "target": "Estore", "place": ["Quarto", null]}}]}
  - {kind: command, lang: pt, context: serra, say: "Põe lenha na lista de compras", calls: [{"cabin_list_add": {"list_name": "Compras", "item": "lenha"}}]}
  - {kind: command, lang: pt, context: serra, say: "Passa à faixa seguinte na coluna", calls: [{"cabin_audio_skip": {"direction": "next", "target": "Coluna", "place": ["Sala", null]}}]}
  - {kind: everyday, lang: de, context: cabin, say: "Wirf schon mal die Sauna an", calls: [{"cabin_switch": {"state": "on", "target": "Sauna", "place": ["Bathhouse", null]}}]}
  - {kind: command, lang: de, context: cabin, say: "Lichterkette auf Grün", calls: [{"cabin_light_set": {"target": "String Lights", "place": ["Porch", null], "colour": "green"}}]}
  - {kind: command, lang: fr, context: cabin, say: "Coupe l'arrivée d'eau principale", calls: [{"cabin_switch": {"state": "off", "target": "Water Main", "place": ["Cellar", null]}}]}
  - {kind: lookup, lang: fr, context: cabin, say: "Il reste combien de temps au minuteur ?", calls: [{"cabin_timer_status": {}}]}
  - {kind: command, lang: es, context: cabin, say: "Apaga las luces del porche", calls: [{"cabin_switch": {"state": "off", "place": "Porch", "device_class": "light"}}]}
  - {kind: command, lang: es, context: cabin, say: "Temporizador de una hora y diez minutos", calls: [{"cabin_timer_set": {"hours": 1, "minutes": 10}}]}
  - {kind: command, lang: it, context: cabin, say: "Boombox a volume tre", calls: [{"cabin_audio_volume": {"volume": 3, "target": "Boombox", "place": ["Porch", null]}}]}
  - {kind: several, lang: it, context: cabin, say: "Spegni la sauna e metti in pausa il boombox", calls: [{"cabin_switch": {"state": "off", "target": "Sauna", "place": ["Bathhouse", null]}}, {"cabin_audio_pause": {"target": "Boombox", "place": ["Porch", null]}}]}
  - {kind: everyday, context: cabin, say: "can't find the steps out here, I need the porch lantern", calls: [{"cabin_switch": {"state": "on", "target": "Porch Lantern", "place": ["Porch", null]}}]}
  - {kind: report, context: cabin, say: "Dad's going to shut the water main when he leaves"}
  - {kind: later, context: cabin, say: "start the sauna on Friday before we arrive"}
  - {kind: wrong_id, context: cabin, say: "hot tub on", reply: "I can't find a hot tub."}
  - {kind: missing, context: cabin, say: "change the stove blower speed", reply: "What speed would you like?"}
  - {kind: chat, context: cabin, say: "man I love this place", reply: "It's good to hear that!"}
  - {kind: done, context: cabin, looked_up: [{"cabin_timer_status": {"name": "stew"}}, {"minutes_left": 14}], say: "what's left on the stew timer", reply: "The stew timer has 14 minutes left."}
  - {kind: question, lang: pt, context: serra, say: "A lanterna está acesa?", reply: "Sim, a lanterna da varanda está acesa."}
  - {kind: prohibition, lang: de, context: cabin, say: "Die Sauna bitte nicht einschalten"}
  - {kind: retracted, lang: it, context: cabin, say: "Chiudi l'acqua, anzi no, lascia stare"}
  - {kind: unrelated, lang: fr, context: cabin, say: "Quelle est la capitale du Pérou ?"}
