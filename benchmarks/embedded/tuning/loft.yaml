instructions: "Voice assistant of a loft. Use names as listed."
tools:
  loft_power_on: ["Switch on. Does not move shades or windows.", {"device?": "str", "room?": "str", "level?": "str: Storey", "kind?": "light|plug|fan|shade|window|speaker"}]
  loft_power_off: ["Switch off. Does not move shades or windows.", {"device?": "str", "room?": "str", "level?": "str: Storey", "kind?": "light|plug|fan|shade|window|speaker"}]
  loft_status: ["Fetch current readings.", {"device?": "str", "room?": "str", "level?": "str: Storey", "kind?": "light|plug|fan|shade|window|speaker"}]
  loft_light: ["Dim or tint lights.", {"device?": "str", "room?": "str", "level?": "str: Storey", "percent?": "int", "tint?": "red|green|blue|purple|pink|white"}]
  loft_position: ["Open or close shades and windows.", {"opening": "int: 0 is shut, 100 fully open", "device?": "str", "room?": "str", "level?": "str: Storey", "kind?": "light|plug|fan|shade|window|speaker"}]
  loft_climate: ["Set target temperature.", {"celsius": "float", "device?": "str", "room?": "str"}]
  loft_fan_speed: ["Set fan speed.", {"percent": "int", "device?": "str", "room?": "str", "level?": "str: Storey"}]
  loft_pause: ["Pause playback.", {"device?": "str", "room?": "str"}]
  loft_resume: ["Continue playback.", {"device?": "str", "room?": "str"}]
  loft_next: ["Next track.", {"device?": "str", "room?": "str"}]
  loft_previous: ["Previous track.", {"device?": "str", "room?": "str"}]
  loft_mute: ["Mute or unmute.", {"muted": "bool", "device?": "str", "room?": "str"}]
  loft_volume: ["Set volume.", {"percent": "int", "device?": "str", "room?": "str"}]
  loft_timer: ["Start a timer.", {"hours?": "int", "minutes?": "int", "seconds?": "int"}]
contexts:
  loft: {"levels": {"Lower": ["Lounge", "Kitchen"], "Upper": ["Mezzanine"]}, "rooms": {"Lounge": {"Neon Sign": "light, off", "Arc Lamp": "light, on", "West Shade": "shade, open", "East Shade": "shade, open", "Soundbar": "speaker, playing", "Heat Pump": "thermostat, 21"}, "Kitchen": {"Island Strip": "light, on", "Espresso Maker": "plug, off"}, "Mezzanine": {"Skylight": "window, closed", "Big Fan": "fan, on"}}}
  paris: {"rooms": {"Salon": {"Lampadaire": "light, on", "Enceinte": "speaker, paused"}, "Chambre": {"Guirlande": "light, off", "Ventilateur": "fan, off"}, "Cuisine": {"Store": "shade, closed", "Cafetière": "plug, off"}}}
cases:
  - {kind: everyday, context: loft, say: "fire up the neon", calls: [{"loft_power_on": {"device": "Neon Sign", "room": ["Lounge", null]}}]}
  - {kind: command, context: loft, say: "lounge lights out", calls: [{"loft_power_off": {"room": "Lounge", "kind": "light"}}]}
  - {kind: everyday, context: loft, say: "I need caffeine, wake the espresso maker", calls: [{"loft_power_on": {"device": "Espresso Maker", "room": ["Kitchen", null]}}]}
  - {kind: command, context: loft, say: "open the skylight all the way", calls: [{"loft_position": {"opening": 100, "device": "Skylight", "room": ["Mezzanine", null]}}]}
  - {kind: reason, context: loft, say: "can't see the screen, shut both lounge shades", calls: [{"loft_position": {"opening": 0, "room": "Lounge", "kind": "shade"}}]}
  - {kind: command, context: loft, say: "west shade 40", calls: [{"loft_position": {"opening": 40, "device": "West Shade", "room": ["Lounge", null]}}]}
  - {kind: command, context: loft, say: "island strip purple at sixty percent", calls: [{"loft_light": {"device": "Island Strip", "room": ["Kitchen", null], "percent": 60, "tint": "purple"}}]}
  - {kind: command, context: loft, say: "dim the whole lower level to 15", calls: [{"loft_light": {"level": "Lower", "percent": 15}}]}
  - {kind: everyday, context: loft, say: "big fan full blast", calls: [{"loft_fan_speed": {"percent": 100, "device": "Big Fan", "room": ["Mezzanine", null]}}]}
  - {kind: everyday, context: loft, say: "bit chilly, I'd like 23 on the heat pump", calls: [{"loft_climate": {"celsius": 23, "device": "Heat Pump", "room": ["Lounge", null]}}]}
  - {kind: command, context: loft, say: "mute soundbar", calls: [{"loft_mute": {"muted": true, "device": "Soundbar", "room": ["Lounge", null]}}]}
  - {kind: everyday, context: loft, say: "go back one song on the soundbar", calls: [{"loft_previous": {"device": "Soundbar", "room": ["Lounge", null]}}]}
  - {kind: correction, context: loft, say: "soundbar to 50, uh, 35", calls: [{"loft_volume": {"percent": 35, "device": "Soundbar", "room": ["Lounge", null]}}]}
  - {kind: correction, context: loft, say: "turn off the arc lamp sorry I mean the island strip", calls: [{"loft_power_off": {"device": "Island Strip", "room": ["Kitchen", null]}}]}
  - {kind: several, context: loft, say: "big fan off, neon sign on", calls: [{"loft_power_off": {"device": "Big Fan", "room": ["Mezzanine", null]}}, {"loft_power_on": {"device": "Neon Sign", "room": ["Lounge", null]}}]}
  - {kind: several, context: loft, say: "pause the soundbar and give me a ten minute timer", calls: [{"loft_pause": {"device": "Soundbar", "room": ["Lounge", null]}}, {"loft_timer": {"minutes": 10}}]}
  - {kind: change_of_mind, context: loft, before: [["mute the soundbar", {"loft_mute": {"muted": true, "device": "Soundbar"}}]], say: "okay sound back on", calls: [{"loft_mute": {"muted": false, "device": "Soundbar", "room": ["Lounge", null]}}]}
  - {kind: follow_up, context: loft, before: [["west shade to 20", {"loft_position": {"opening": 20, "device": "West Shade"}}]], say: "same for the east one", calls: [{"loft_position": {"opening": 20, "device": "East Shade", "room": ["Lounge", null]}}]}
  - {kind: lookup, context: loft, say: "refresh the status of the skylight for me", calls: [{"loft_status": {"device": "Skylight", "room": ["Mezzanine", null]}}]}
  - {kind: everyday, context: loft, say: "pizza's in, ping me in 11 minutes 30", calls: [{"loft_timer": {"minutes": 11, "seconds": 30}}]}
  - {kind: reply, context: loft, before: [["switch that off", "Which device?"]], say: "the arc lamp", calls: [{"loft_power_off": {"device": "Arc Lamp", "room": ["Lounge", null]}}]}
  - {kind: context, context: loft, say: "turn off whichever lounge light is on right now, just that one", calls: [{"loft_power_off": {"device": "Arc Lamp", "room": ["Lounge", null]}}]}
  - {kind: context, context: paris, say: "coffee maker on please", calls: [{"loft_power_on": {"device": "Cafetière", "room": ["Cuisine", null]}}]}
  - {kind: everyday, context: loft, say: "next tune on the soundbar, this one drags", calls: [{"loft_next": {"device": "Soundbar", "room": ["Lounge", null]}}]}
  - {kind: command, context: loft, say: "all lights on the lower level on", calls: [{"loft_power_on": {"level": "Lower", "kind": "light"}}]}
  - {kind: command, lang: fr, context: paris, say: "Allume la guirlande", calls: [{"loft_power_on": {"device": "Guirlande", "room": ["Chambre", null]}}]}
  - {kind: everyday, lang: fr, context: paris, say: "Relance la musique sur l'enceinte", calls: [{"loft_resume": {"device": "Enceinte", "room": ["Salon", null]}}]}
  - {kind: command, lang: fr, context: paris, say: "Ouvre le store à moitié", calls: [{"loft_position": {"opening": 50, "device": "Store", "room": ["Cuisine", null]}}]}
  - {kind: command, lang: fr, context: paris, say: "ventilateur à trente pour cent", calls: [{"loft_fan_speed": {"percent": 30, "device": "Ventilateur", "room": ["Chambre", null]}}]}
  - {kind: several, lang: fr, context: paris, say: "Coupe le lampadaire et allume la cafetière", calls: [{"loft_power_off": {"device": "Lampadaire", "room": ["Salon", null]}}, {"loft_power_on": {"device": "Cafetière", "room": ["Cuisine", null]}}]}
  - {kind: reason, lang: de, context: loft, say: "Es regnet gleich, mach das Dachfenster ganz zu", calls: [{"loft_position": {"opening": 0, "device": "Skylight", "room": ["Mezzanine", null]}}]}
  - {kind: command, lang: de, context: loft, say: "Timer eine Stunde fünf Minuten", calls: [{"loft_timer": {"hours": 1, "minutes": 5}}]}
  - {kind: command, lang: es, context: loft, say: "Pon el letrero de neón en rosa", calls: [{"loft_light": {"device": "Neon Sign", "room": ["Lounge", null], "tint": "pink"}}]}
  - {kind: command, lang: es, context: loft, say: "Silencia la barra de sonido", calls: [{"loft_mute": {"muted": true, "device": "Soundbar", "room": ["Lounge", null]}}]}
  - {kind: command, lang: it, context: loft, say: "Spegni le luci in cucina", calls: [{"loft_power_off": {"room": "Kitchen", "kind": "light"}}]}
  - {kind: command, lang: it, context: loft, say: "Pompa di calore a venti gradi", calls: [{"loft_climate": {"celsius": 20, "device": "Heat Pump", "room": ["Lounge", null]}}]}
  - {kind: command, lang: pt, context: loft, say: "Volta uma faixa na soundbar", calls: [{"loft_previous": {"device": "Soundbar", "room": ["Lounge", null]}}]}
  - {kind: everyday, lang: pt, context: loft, say: "Preciso de café, liga a máquina de expresso", calls: [{"loft_power_on": {"device": "Espresso Maker", "room": ["Kitchen", null]}}]}
  - {kind: command, context: loft, say: "arc lamp 5%", calls: [{"loft_light": {"device": "Arc Lamp", "room": ["Lounge", null], "percent": 5}}]}
  - {kind: reason, context: loft, say: "leave the lights, just stop the big fan", calls: [{"loft_power_off": {"device": "Big Fan", "room": ["Mezzanine", null]}}]}
  - {kind: report, context: loft, say: "I'll close the skylight myself"}
  - {kind: later, context: loft, say: "whenever it rains shut the skylight"}
  - {kind: wrong_id, context: loft, say: "turn on the projector", reply: "There is no projector in the device list."}
  - {kind: missing, context: loft, say: "I need a timer", reply: "For how long?"}
  - {kind: question, context: loft, say: "how many shades have I got?", reply: "Two: West Shade and East Shade."}
  - {kind: unknown, context: loft, say: "what does the heat pump cost me per month"}
  - {kind: prohibition, lang: fr, context: paris, say: "N'éteins surtout pas le lampadaire"}
  - {kind: done, lang: de, context: loft, looked_up: [{"loft_mute": {"muted": true, "device": "Soundbar"}}, "Done."], say: "Soundbar stumm", reply: "Die Soundbar ist jetzt stummgeschaltet."}
  - {kind: retracted, lang: pt, context: loft, say: "Liga o neon... não, esquece"}
  - {kind: report, lang: es, context: loft, say: "Marta ya apagó el ventilador"}
