instructions: "Help the residents of a bungalow with their devices."
tools:
  Smart_On: ["Turn on, open (extend) an awning, or lock a lock. One device, or all of a type in a room.", {"deviceName?": "str", "roomName?": "str", "floorName?": "str", "deviceType?": "lamp|awning|lock|fan|tv|outlet"}]
  Smart_Off: ["Turn off, close (retract) an awning, or unlock a lock.", {"deviceName?": "str", "roomName?": "str", "floorName?": "str", "deviceType?": "lamp|awning|lock|fan|tv|outlet"}]
  Smart_State: ["Battery, channel and other details.", {"deviceName?": "str", "roomName?": "str", "deviceType?": "lamp|awning|lock|fan|tv|outlet"}]
  Smart_Brightness: ["Dim lamps.", {"value": "int: Percent", "deviceName?": "str", "roomName?": "str", "floorName?": "str"}]
  Smart_Position: ["Set an awning's extension.", {"value": "int: Percent open", "deviceName?": "str", "roomName?": "str"}]
  Smart_Thermostat: ["Set the temperature.", {"value": "float: Celsius", "deviceName?": "str", "roomName?": "str"}]
  Smart_FanSpeed: ["Set a fan's step.", {"step": "int: 1-5", "deviceName?": "str", "roomName?": "str"}]
  Smart_Pause: ["Pause media.", {"deviceName?": "str", "roomName?": "str"}]
  Smart_Resume: ["Resume media.", {"deviceName?": "str", "roomName?": "str"}]
  Smart_Next: ["Next episode or track.", {"deviceName?": "str", "roomName?": "str"}]
  Smart_Previous: ["Previous episode or track.", {"deviceName?": "str", "roomName?": "str"}]
  Smart_Mute: ["Silence media.", {"deviceName?": "str", "roomName?": "str"}]
  Smart_Volume: ["Set volume.", {"value": "int", "deviceName?": "str", "roomName?": "str"}]
  Smart_VacuumGo: ["Start the robot vacuum.", {"deviceName?": "str"}]
  Smart_VacuumHome: ["Return the vacuum to its charger.", {"deviceName?": "str"}]
  Smart_ShoppingAdd: ["Add to the shopping list.", {"product": "str"}]
  Smart_Timer: ["Run a timer.", {"hours?": "int", "minutes?": "int", "seconds?": "int"}]
contexts:
  bungalow: {"columns": ["name", "room", "type", "state"], "rows": [["Bedside Left", "Bedroom", "lamp", "on"], ["Bedside Right", "Bedroom", "lamp", "off"], ["Corridor Light", "Hall", "lamp", "on"], ["Patio Awning", "Patio", "awning", "closed"], ["Back Door", "Kitchen", "lock", "unlocked"], ["Ceiling Fan", "Sunroom", "fan", "off"], ["Telly", "Living Room", "tv", "playing"], ["Main Thermostat", "Hall", "thermostat", "20"], ["Robo", "Kitchen", "vacuum", "docked"], ["Fountain", "Patio", "outlet", "off"]], "speaker_is_in": "Bedroom"}
  garten: {"columns": ["name", "room", "type", "state"], "rows": [["Leselicht", "Wohnzimmer", "lamp", "off"], ["Markise", "Terrasse", "awning", "open"], ["Fernseher", "Wohnzimmer", "tv", "playing"], ["Gartentür", "Terrasse", "lock", "unlocked"], ["Lüfter", "Bad", "fan", "off"], ["Saugi", "Flur", "vacuum", "cleaning"]]}
cases:
  - {kind: command, context: bungalow, say: "corridor light off", calls: [{"Smart_Off": {"deviceName": "Corridor Light", "roomName": ["Hall", null]}}]}
  - {kind: command, context: bungalow, say: "both bedroom lamps on please dear", calls: [{"Smart_On": {"roomName": "Bedroom", "deviceType": "lamp"}}]}
  - {kind: context, context: bungalow, say: "lights off in here", calls: [{"Smart_Off": {"roomName": "Bedroom", "deviceType": "lamp"}}]}
  - {kind: context, context: bungalow, say: "dim the lamps in this room to 20", calls: [{"Smart_Brightness": {"value": 20, "roomName": "Bedroom"}}]}
  - {kind: everyday, context: bungalow, say: "I'm off to bed, make sure the back door gets locked", calls: [{"Smart_On": {"deviceName": "Back Door", "roomName": ["Kitchen", null]}}]}
  - {kind: reason, context: bungalow, say: "the nurse is here, unlock the back door", calls: [{"Smart_Off": {"deviceName": "Back Door", "roomName": ["Kitchen", null]}}]}
  - {kind: everyday, context: bungalow, say: "sun's beating down, roll out the awning", calls: [{"Smart_On": {"deviceName": "Patio Awning", "roomName": ["Patio", null]}}]}
  - {kind: command, context: bungalow, say: "awning three quarters out", calls: [{"Smart_Position": {"value": 75, "deviceName": "Patio Awning", "roomName": ["Patio", null]}}]}
  - {kind: command, context: bungalow, say: "ceiling fan on two", calls: [{"Smart_FanSpeed": {"step": 2, "deviceName": "Ceiling Fan", "roomName": ["Sunroom", null]}}]}
  - {kind: everyday, context: bungalow, say: "my feet are like ice, could we have the thermostat at twenty two", calls: [{"Smart_Thermostat": {"value": 22, "deviceName": "Main Thermostat", "roomName": ["Hall", null]}}]}
  - {kind: everyday, context: bungalow, say: "adverts again, silence the telly", calls: [{"Smart_Mute": {"deviceName": "Telly", "roomName": ["Living Room", null]}}]}
  - {kind: everyday, context: bungalow, say: "freeze the telly while I get the door", calls: [{"Smart_Pause": {"deviceName": "Telly", "roomName": ["Living Room", null]}}]}
  - {kind: everyday, context: bungalow, say: "we've seen this episode, next one on the telly", calls: [{"Smart_Next": {"deviceName": "Telly", "roomName": ["Living Room", null]}}]}
  - {kind: command, context: bungalow, say: "telly volume eighteen", calls: [{"Smart_Volume": {"value": 18, "deviceName": "Telly", "roomName": ["Living Room", null]}}]}
  - {kind: everyday, context: bungalow, say: "the floors could do with a hoover, set Robo off", calls: [{"Smart_VacuumGo": {"deviceName": "Robo"}}]}
  - {kind: lookup, context: bungalow, say: "what channel is the telly on", calls: [{"Smart_State": {"deviceName": "Telly", "roomName": ["Living Room", null]}}]}
  - {kind: lookup, context: bungalow, say: "has Robo got enough charge", calls: [{"Smart_State": {"deviceName": "Robo", "roomName": ["Kitchen", null]}}]}
  - {kind: everyday, context: bungalow, say: "remember to get custard powder, on the list with it", calls: [{"Smart_ShoppingAdd": {"product": "custard powder"}}]}
  - {kind: command, context: bungalow, say: "five minutes and ten seconds on the timer", calls: [{"Smart_Timer": {"minutes": 5, "seconds": 10}}]}
  - {kind: several, context: bungalow, say: "fountain on, ceiling fan off and lock the back door", calls: [{"Smart_On": {"deviceName": "Fountain", "roomName": ["Patio", null]}}, {"Smart_Off": {"deviceName": "Ceiling Fan", "roomName": ["Sunroom", null]}}, {"Smart_On": {"deviceName": "Back Door", "roomName": ["Kitchen", null]}}]}
  - {kind: correction, context: bungalow, say: "bedside left to 40 no the right one", calls: [{"Smart_Brightness": {"value": 40, "deviceName": "Bedside Right", "roomName": ["Bedroom", null]}}]}
  - {kind: change_of_mind, context: bungalow, before: [["next episode on the telly", {"Smart_Next": {"deviceName": "Telly"}}]], say: "no no go back to the one before", calls: [{"Smart_Previous": {"deviceName": "Telly", "roomName": ["Living Room", null]}}]}
  - {kind: follow_up, context: bungalow, before: [["add biscuits to the shopping", {"Smart_ShoppingAdd": {"product": "biscuits"}}]], say: "teabags too", calls: [{"Smart_ShoppingAdd": {"product": "teabags"}}]}
  - {kind: context, context: garten, say: "bring the awning in", calls: [{"Smart_Off": {"deviceName": "Markise", "roomName": ["Terrasse", null]}}]}
  - {kind: reply, context: bungalow, before: [["timer please", "How long should it run?"]], say: "three hours", calls: [{"Smart_Timer": {"hours": 3}}]}
  - {kind: command, lang: de, context: garten, say: "Gartentür abschließen", calls: [{"Smart_On": {"deviceName": "Gartentür", "roomName": ["Terrasse", null]}}]}
  - {kind: everyday, lang: de, context: garten, say: "Saugi nervt, schick ihn zur Ladestation", calls: [{"Smart_VacuumHome": {"deviceName": "Saugi"}}]}
  - {kind: command, lang: de, context: garten, say: "Lüfter auf Stufe vier", calls: [{"Smart_FanSpeed": {"step": 4, "deviceName": "Lüfter", "roomName": ["Bad", null]}}]}
  - {kind: several, lang: de, context: garten, say: "Fernseher aus und Leselicht an", calls: [{"Smart_Off": {"deviceName": "Fernseher", "roomName": ["Wohnzimmer", null]}}, {"Smart_On": {"deviceName": "Leselicht", "roomName": ["Wohnzimmer", null]}}]}
  - {kind: command, lang: fr, context: bungalow, say: "Mets la télé en sourdine", calls: [{"Smart_Mute": {"deviceName": "Telly", "roomName": ["Living Room", null]}}]}
  - {kind: command, lang: fr, context: bungalow, say: "Éteins les lampes de la chambre", calls: [{"Smart_Off": {"roomName": "Bedroom", "deviceType": "lamp"}}]}
  - {kind: command, lang: es, context: bungalow, say: "Abre el toldo al cuarenta por ciento", calls: [{"Smart_Position": {"value": 40, "deviceName": "Patio Awning", "roomName": ["Patio", null]}}]}
  - {kind: everyday, lang: es, context: bungalow, say: "Se acabó el aceite, apúntalo en la compra", calls: [{"Smart_ShoppingAdd": {"product": ["aceite", "el aceite"]}}]}
  - {kind: command, lang: it, context: bungalow, say: "Accendi la fontana", calls: [{"Smart_On": {"deviceName": "Fountain", "roomName": ["Patio", null]}}]}
  - {kind: command, lang: it, context: bungalow, say: "Termostato a diciannove e mezzo", calls: [{"Smart_Thermostat": {"value": 19.5, "deviceName": "Main Thermostat", "roomName": ["Hall", null]}}]}
  - {kind: command, lang: pt, context: bungalow, say: "Destranca a porta dos fundos", calls: [{"Smart_Off": {"deviceName": "Back Door", "roomName": ["Kitchen", null]}}]}
  - {kind: lookup, lang: pt, context: bungalow, say: "Quanta bateria tem o Robo?", calls: [{"Smart_State": {"deviceName": "Robo", "roomName": ["Kitchen", null]}}]}
  - {kind: follow_up, context: bungalow, before: [["pause the telly", {"Smart_Pause": {"deviceName": "Telly"}}]], say: "right I'm back, carry on", calls: [{"Smart_Resume": {"deviceName": "Telly", "roomName": ["Living Room", null]}}]}
  - {kind: command, context: bungalow, say: "bedside left off", calls: [{"Smart_Off": {"deviceName": "Bedside Left", "roomName": ["Bedroom", null]}}]}
  - {kind: command, context: bungalow, say: "dock robo", calls: [{"Smart_VacuumHome": {"deviceName": "Robo"}}]}
  - {kind: report, context: bungalow, say: "Harold wound the awning in by hand"}
  - {kind: prohibition, context: bungalow, say: "don't start Robo, the cat's asleep"}
  - {kind: later, context: bungalow, say: "switch the fountain on every morning"}
  - {kind: question, context: bungalow, say: "did I leave the corridor light on?", reply: "Yes, the Corridor Light is on."}
  - {kind: other_object, context: bungalow, say: "pause my newspaper subscription"}
  - {kind: wrong_id, context: bungalow, say: "turn on the electric blanket", reply: "I can't find an electric blanket."}
  - {kind: missing, lang: fr, context: bungalow, say: "Règle le volume de la télé", reply: "À quel niveau ?"}
  - {kind: chat, lang: de, context: garten, say: "Danke, du bist ein Schatz", reply: "Sehr gern!"}
  - {kind: later, lang: it, context: bungalow, say: "Spegni la TV tra due ore"}
  - {kind: done, lang: es, context: bungalow, looked_up: [{"Smart_On": {"deviceName": "Fountain"}}, "Done."], say: "Enciende la fuente", reply: "La fuente ya está encendida."}
