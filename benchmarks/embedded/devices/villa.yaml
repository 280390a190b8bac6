instructions: You control a smart home. Target one device by its name, or several by area and kind.
tools:
  turn_on: ["Turn on a device or activate a scene.", {"name?": "str: Device name", "area?": str, "kind?": "light|switch|fan|media_player|climate|scene"}]
  turn_off: ["Turn off a device.", {"name?": "str: Device name", "area?": str, "kind?": "light|switch|fan|media_player|climate"}]
  set_light: ["Set the brightness or color of a light.", {"name?": "str: Device name", "area?": str, "brightness?": "int: Percent", "color?": str}]
  set_position: ["Open, close or position a cover.", {"name?": "str: Device name", "area?": str, position: "int: 0 is closed, 100 is open"}]
  set_temperature: ["Set a thermostat's target.", {"name?": "str: Device name", "area?": str, temperature: "float: Celsius"}]
  set_fan_speed: ["Set a fan's speed.", {"name?": "str: Device name", "area?": str, percentage: int}]
  set_lock: ["Lock or unlock a lock.", {name: "str: Device name", locked: bool}]
  media_pause: ["Pause a media player.", {"name?": "str: Device name", "area?": str}]
  media_resume: ["Resume a paused media player.", {"name?": "str: Device name", "area?": str}]
  media_next: ["Skip to the next item.", {"name?": "str: Device name", "area?": str}]
  set_volume: ["Set a media player's volume.", {"name?": "str: Device name", "area?": str, volume: "int: Percent"}]
  vacuum_start: ["Start a vacuum.", {"name?": "str: Device name", "area?": "str: Area to clean"}]
  vacuum_return_to_base: ["Send a vacuum to its dock.", {"name?": "str: Device name"}]
  list_add_item: ["Add an item to a list.", {list: "str: List name", item: str}]
  list_complete_item: ["Mark a list item as done.", {list: "str: List name", item: str}]
  list_get_items: ["Read the items on a list.", {list: "str: List name"}]
  timer_start: ["Start a countdown timer.", {minutes: int, "name?": "str: Timer name"}]
  timer_cancel: ["Cancel a timer.", {"name?": "str: Timer name"}]
contexts:
  villa:
    areas:
      Living Room: {Floor Lamp: "light, on, 80%", Chandelier: "light, off", TV: "media_player, paused", Patio Blinds: "cover, open", Thermostat: "climate, 19 C"}
      Kitchen: {Spotlights: "light, on", Counter Strip: "light, on", Coffee Machine: "switch, off", Sonos: "media_player, playing, volume 40"}
      Bedroom: {Bedside Lamp: "light, off", Ceiling Fan: "fan, on, 30%", Curtains: "cover, closed", Air Conditioner: "climate, 24 C"}
      Study: {Desk Lamp: "light, on", Printer: "switch, on"}
      Bathroom: {Mirror Light: "light, off", Towel Warmer: "switch, off"}
      Hall: {Front Door: "lock, unlocked", Roomba: "vacuum, idle"}
      Garage: {Garage Door: "cover, open"}
      Terrace: {String Lights: "light, off", Awning: "cover, closed"}
      Garden: {Fountain: "switch, on", Pool Pump: "switch, off", Side Gate: "lock, locked"}
    scenes: [Movie Night, Dinner Party]
    lists: [Shopping, Chores]
    timers: {bread: 14 min left, laundry: 38 min left}
cases:
  - {kind: everyday, context: villa, say: "I could murder an espresso, fire up the machine", calls: [{turn_on: {name: Coffee Machine, area: [Kitchen, null], kind: [switch, null]}}]}
  - {kind: everyday, context: villa, say: "nobody's using the desk lamp and it's just burning away", calls: [{turn_off: {name: Desk Lamp, area: [Study, null], kind: [light, null]}}]}
  - {kind: everyday, context: villa, say: "The floor lamp's blinding me, knock it down to a quarter", calls: [{set_light: {name: Floor Lamp, area: [Living Room, null], brightness: 25}}]}
  - {kind: everyday, context: villa, say: "Throw those curtains wide, let's have some daylight", calls: [{set_position: {name: Curtains, area: [Bedroom, null], position: 100}}]}
  - {kind: everyday, context: villa, say: "brr, get that thermostat up to twenty two", calls: [{set_temperature: {name: Thermostat, area: [Living Room, null], temperature: 22}}]}
  - {kind: everyday, context: villa, say: "Anyone could walk straight in the front door right now, sort that out please", calls: [{set_lock: {name: Front Door, locked: true}}]}
  - {kind: everyday, context: villa, say: "ugh not this song again", calls: [{media_next: {name: [Sonos, null], area: [Kitchen, null]}}]}
  - {kind: everyday, context: villa, say: "Right, I'm back with the popcorn, the TV can carry on", calls: [{media_resume: {name: TV, area: [Living Room, null]}}]}
  - {kind: everyday, context: villa, say: "There are crumbs all over the kitchen floor, send the robot in", calls: [{vacuum_start: {name: [Roomba, null], area: Kitchen}}]}
  - {kind: everyday, context: villa, say: "we're out of olive oil, need to get some next shop", calls: [{list_add_item: {list: Shopping, item: olive oil}}]}
  - {kind: everyday, context: villa, say: "Give me a shout in seven minutes", calls: [{timer_start: {minutes: 7}}]}
  - {kind: everyday, context: villa, say: "took the bread out early so I don't need the countdown for it", calls: [{timer_cancel: {name: bread}}]}
  - {kind: everyday, context: villa, say: "Ceiling fan on full blast, I'm melting", calls: [{set_fan_speed: {name: Ceiling Fan, area: [Bedroom, null], percentage: 100}}]}
  - {kind: everyday, context: villa, say: "The Roomba can go home and charge", calls: [{vacuum_return_to_base: {name: [Roomba, null]}}]}
  - {kind: everyday, context: villa, say: "oops left the garage door up, bring it down", calls: [{set_position: {name: Garage Door, area: [Garage, null], position: 0}}]}
  - {kind: everyday, context: villa, say: "I'd love a toasty towel when I get out of this shower", calls: [{turn_on: {name: Towel Warmer, area: [Bathroom, null], kind: [switch, null]}}]}
  - {kind: everyday, context: villa, say: "Phone's ringing, hold the Sonos a sec", calls: [{media_pause: {name: Sonos, area: [Kitchen, null]}}]}
  - {kind: command, context: villa, say: "Turn off all the lights in the kitchen.", calls: [{turn_off: {area: Kitchen, kind: light}}]}
  - {kind: command, context: villa, say: "activate movie night", calls: [{turn_on: {name: Movie Night, kind: [scene, null]}}]}
  - {kind: lookup, context: villa, say: "What do I need to pick up at the supermarket?", calls: [{list_get_items: {list: Shopping}}]}
  - {kind: several, context: villa, say: "Fountain off and pool pump on", calls: [{turn_off: {name: Fountain, area: [Garden, null], kind: [switch, null]}}, {turn_on: {name: Pool Pump, area: [Garden, null], kind: [switch, null]}}]}
  - {kind: several, context: villa, say: "put lemons and rice on the shopping list and set a timer for twenty minutes", calls: [{list_add_item: {list: Shopping, item: [lemons, lemon]}}, {list_add_item: {list: Shopping, item: rice}}, {timer_start: {minutes: 20}}]}
  - {kind: correction, context: villa, say: "Make the bedside lamp blue, no wait, orange", calls: [{set_light: {name: Bedside Lamp, area: [Bedroom, null], color: orange}}]}
  - {kind: correction, context: villa, say: "switch on the chandelier sorry I meant the string lights", calls: [{turn_on: {name: String Lights, area: [Terrace, null], kind: [light, null]}}]}
  - {kind: change_of_mind, context: villa, before: [["Unlock the side gate", {set_lock: {name: Side Gate, locked: false}}]], say: "Oh, the gardener's not coming after all. Undo that.", calls: [{set_lock: {name: Side Gate, locked: true}}]}
  - {kind: follow_up, context: villa, before: [["Patio blinds halfway", {set_position: {name: Patio Blinds, position: 50}}]], say: "same for the awning", calls: [{set_position: {name: Awning, area: [Terrace, null], position: 50}}]}
  - {kind: reply, context: villa, before: [["Change the air conditioner's temperature", "To what temperature?"]], say: "twenty and a half", calls: [{set_temperature: {name: Air Conditioner, area: [Bedroom, null], temperature: 20.5}}]}
  - {kind: context, context: villa, say: "Turn the Sonos up by ten", calls: [{set_volume: {name: Sonos, area: [Kitchen, null], volume: 50}}]}
  - {kind: context, context: villa, say: "Cancel whichever timer has longer to go", calls: [{timer_cancel: {name: laundry}}]}
  - {kind: second_round, context: villa, say: "Tick off all the watering jobs on my chores list", looked_up: [{list_get_items: {list: Chores}}, [water the ferns, clean the oven, water the tomatoes]], calls: [{list_complete_item: {list: Chores, item: water the ferns}}, {list_complete_item: {list: Chores, item: water the tomatoes}}]}
  - {kind: unit, context: villa, say: "Start a timer called roast for an hour and a quarter", calls: [{timer_start: {minutes: 75, name: roast}}]}
  - {kind: unit, context: villa, say: "set the thermostat to 68 fahrenheit", calls: [{set_temperature: {name: Thermostat, area: [Living Room, null], temperature: 20}}]}
  - {kind: reason, context: villa, say: "Switch the printer off but leave the lamp, I'm still reading", calls: [{turn_off: {name: Printer, area: [Study, null], kind: [switch, null]}}]}
  - {kind: reason, context: villa, say: "Sonos down to 15, the baby's only just dropped off", calls: [{set_volume: {name: Sonos, area: [Kitchen, null], volume: 15}}]}
  - {kind: report, context: villa, say: "I'll close the patio blinds myself when I go past"}
  - {kind: prohibition, context: villa, say: "Don't start the vacuum, the cat's asleep on it"}
  - {kind: later, context: villa, say: "turn the coffee machine on at half six every weekday"}
  - {kind: wrong_id, context: villa, say: "Switch on the sauna heater"}
  - {kind: question, context: villa, say: "Is the side gate locked?"}
  - {kind: retracted, context: villa, say: "Open the awning, actually no, never mind, it's too windy"}
