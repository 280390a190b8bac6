tools:
  compute_travel_distance: ["Computes the distance covered by a uniformly accelerating body.", {"initial_speed": "float: Speed at the start, in meters per second.", "acceleration": "float: Acceleration in meters per second squared.", "duration": "float: Elapsed time in seconds."}]
cases:
  - {kind: command, say: "A tram starts from rest and accelerates at 1.2 m/s^2 for 14 seconds. How far does it go?", calls: [{compute_travel_distance: {initial_speed: 0, acceleration: 1.2, duration: 14}}]}
  - {kind: command, say: "Determine the distance a sled covers in 6 seconds if it begins at 3 m/s and accelerates at 0.8 m/s^2.", calls: [{compute_travel_distance: {initial_speed: 3, acceleration: 0.8, duration: 6}}]}
  - {kind: command, say: "How far does a ferry move in 90 seconds at a constant speed of 7 m/s?", calls: [{compute_travel_distance: {initial_speed: 7, acceleration: 0, duration: 90}}]}
  - {kind: command, say: "With an acceleration of 4 m/s^2 and a starting speed of 11 m/s, what distance is covered in 5 seconds?", calls: [{compute_travel_distance: {initial_speed: 11, acceleration: 4, duration: 5}}]}
  - {kind: other_object, say: "What net force acts on a 900 kg car that accelerates at 2 m/s^2 for 8 seconds?"}
  - {kind: other_object, say: "What is the momentum of a 12 kg cart moving at 3 m/s?"}
  - {kind: unrelated, say: "Who first formulated the law of inertia?"}
---
tools:
  chem.dilutionVolume: ["Returns the volume of stock solution needed to prepare a dilution.", {"stock_molarity": "float: Concentration of the stock in mol/L.", "target_molarity": "float: Desired concentration in mol/L.", "final_volume": "float: Volume to prepare in milliliters."}]
  chem.molarMass: ["Returns the molar mass of a compound.", {"formula": "str: The chemical formula, such as CO2.", "decimals?": "int: Decimal places of the result. Default is 2."}]
cases:
  - {kind: command, say: "How much of a 6 M stock do I need to prepare 250 mL of a 0.5 M solution?", calls: [{chem.dilutionVolume: {stock_molarity: 6, target_molarity: 0.5, final_volume: 250}}]}
  - {kind: command, say: "I must make 80 mL of 0.1 M buffer from a 2 M stock. What volume of stock is required?", calls: [{chem.dilutionVolume: {stock_molarity: 2, target_molarity: 0.1, final_volume: 80}}]}
  - {kind: command, say: "What is the molar mass of KMnO4?", calls: [{chem.molarMass: {formula: "KMnO4"}}]}
  - {kind: command, say: "Please give the molar mass of CaCO3 to four decimal places.", calls: [{chem.molarMass: {formula: "CaCO3", decimals: 4}}]}
  - {kind: other_object, say: "What is the melting point of KNO3?"}
  - {kind: other_object, say: "What is the pH of 250 mL of a 0.5 M acetic acid solution?"}
  - {kind: unrelated, say: "Why are the noble gases so unreactive?"}
---
tools:
  equivalent_resistance: ["Calculates the total resistance of a group of resistors.", {"resistances": "float[]: The individual resistances in ohms.", "arrangement": "series|parallel: How the resistors are connected."}]
cases:
  - {kind: command, say: "Find the total resistance of 220, 330 and 470 ohm resistors in parallel.", calls: [{equivalent_resistance: {resistances: [[220, 330, 470]], arrangement: "parallel"}}]}
  - {kind: command, say: "What is the combined resistance of a 15 ohm and a 68 ohm resistor wired in series?", calls: [{equivalent_resistance: {resistances: [[15, 68]], arrangement: "series"}}]}
  - {kind: command, say: "Three resistors of 100 ohms each are connected in parallel. What is their equivalent resistance?", calls: [{equivalent_resistance: {resistances: [[100, 100, 100]], arrangement: "parallel"}}]}
  - {kind: command, say: "A series circuit contains resistors of 4.7, 10, 22 and 56 ohms. Please compute the overall resistance.", calls: [{equivalent_resistance: {resistances: [[4.7, 10, 22, 56]], arrangement: "series"}}]}
  - {kind: other_object, say: "What is the total inductance of coils of 10, 22 and 47 millihenries in series?"}
  - {kind: other_object, say: "Which color bands mark a 470 ohm resistor?"}
  - {kind: unrelated, say: "After whom is the unit of electrical resistance named?"}
---
tools:
  get_star_distance: ["Retrieves the distance from the Sun to a named star.", {"star": "str: The common name of the star.", "unit?": "light_years|parsecs: Unit of the result. Default is light_years."}]
  get_moon_phase: ["Returns the phase of the Moon on a date.", {"date": "str: The date in MM/DD/YYYY format."}]
  list_moons: ["Lists the names of a planet's natural satellites.", {"planet": "str: The name of the planet.", "limit?": "int: Maximum number of names. Default is 10."}]
cases:
  - {kind: command, say: "How far is Aldebaran from the Sun in parsecs?", calls: [{get_star_distance: {star: "Aldebaran", unit: "parsecs"}}]}
  - {kind: command, say: "What phase will the Moon be in on August 19, 2027?", calls: [{get_moon_phase: {date: "08/19/2027"}}]}
  - {kind: command, say: "Please name five of the moons of Uranus.", calls: [{list_moons: {planet: "Uranus", limit: 5}}]}
  - {kind: command, say: "Which natural satellites orbit Neptune?", calls: [{list_moons: {planet: "Neptune"}}]}
  - {kind: other_object, say: "What is the surface temperature of Aldebaran?"}
  - {kind: other_object, say: "At what time does the Sun rise on August 19, 2027?"}
  - {kind: unrelated, say: "Who discovered the first pulsar?"}
---
tools:
  project_colony_size: ["Projects the cell count of an exponentially growing culture.", {"initial_cells": "int: Number of cells at the start.", "growth_rate": "float: Hourly growth rate as a decimal, e.g. 0.2 for 20%.", "hours": "float: Incubation time in hours.", "death_rate?": "float: Hourly death rate as a decimal. Default is 0."}]
cases:
  - {kind: command, say: "A culture of 4,000 cells grows by 35% per hour. How large will it be after 9 hours?", calls: [{project_colony_size: {initial_cells: 4000, growth_rate: 0.35, hours: 9}}]}
  - {kind: command, say: "Project 750 cells over 12 hours with an hourly growth rate of 18% and a death rate of 3%.", calls: [{project_colony_size: {initial_cells: 750, growth_rate: 0.18, hours: 12, death_rate: 0.03}}]}
  - {kind: command, say: "Starting from a single cell with a growth rate of 0.6 per hour, how many cells exist after 20 hours?", calls: [{project_colony_size: {initial_cells: 1, growth_rate: 0.6, hours: 20}}]}
  - {kind: command, say: "Estimate the count after 5.5 hours for 2 million yeast cells that multiply at 8 percent an hour.", calls: [{project_colony_size: {initial_cells: 2000000, growth_rate: 0.08, hours: 5.5}}]}
  - {kind: other_object, say: "How much glucose will 4,000 yeast cells consume in 9 hours?"}
  - {kind: other_object, say: "Which antibiotic is effective against a culture that grows by 35% per hour?"}
  - {kind: unrelated, say: "How do bacteria differ from archaea?"}
---
tools:
  lens_image_distance: ["Computes where a thin lens forms its image.", {"focal_length": "float: Focal length in centimeters.", "object_distance": "float: Distance from the object to the lens in centimeters."}]
  refraction_angle: ["Computes the angle of a refracted ray by Snell's law.", {"incidence": "float: Angle of incidence in degrees.", "n_second": "float: Refractive index of the medium entered.", "n_first?": "float: Refractive index of the medium left. Default is 1.0."}]
cases:
  - {kind: command, say: "A candle stands 45 cm from a lens with a focal length of 15 cm. Where does the image form?", calls: [{lens_image_distance: {focal_length: 15, object_distance: 45}}]}
  - {kind: command, say: "Calculate the image distance for a focal length of 8.5 cm and an object 30 cm away.", calls: [{lens_image_distance: {focal_length: 8.5, object_distance: 30}}]}
  - {kind: command, say: "A ray strikes glass of index 1.52 at 38 degrees. What is the angle of refraction?", calls: [{refraction_angle: {incidence: 38, n_second: 1.52}}]}
  - {kind: command, say: "Light passes from a medium of index 1.33 into one of index 2.42 at an incidence of 25 degrees. Find the refracted angle.", calls: [{refraction_angle: {incidence: 25, n_second: 2.42, n_first: 1.33}}]}
  - {kind: other_object, say: "How much does a glass lens with a focal length of 15 cm weigh?"}
  - {kind: other_object, say: "What is the energy of a photon with a wavelength of 532 nanometers?"}
  - {kind: unrelated, say: "Why does the sky appear red at sunset?"}
---
tools:
  dna.reverse_complement: ["Returns the reverse complement of a DNA sequence.", {"sequence": "str: The bases, written with the letters A, C, G and T.", "lowercase?": "bool: Whether to return lowercase letters. Default is false."}]
cases:
  - {kind: command, say: "What is the reverse complement of GATTCCGA?", calls: [{dna.reverse_complement: {sequence: "GATTCCGA"}}]}
  - {kind: command, say: "Please give the reverse complement of TTAGGCAT in lowercase letters.", calls: [{dna.reverse_complement: {sequence: "TTAGGCAT", lowercase: true}}]}
  - {kind: command, say: "My primer reads CCGTAAGTC. Could you produce its reverse complement?", calls: [{dna.reverse_complement: {sequence: "CCGTAAGTC"}}]}
  - {kind: command, say: "Reverse and complement the strand AACGTGGA.", calls: [{dna.reverse_complement: {sequence: "AACGTGGA"}}]}
  - {kind: other_object, say: "What is the melting temperature of the primer CCGTAAGTC?"}
  - {kind: other_object, say: "Which amino acids does the sequence ATGGCCAAG encode?"}
  - {kind: unrelated, say: "How many chromosomes does a horse have?"}
---
tools:
  searchEarthquakes: ["Lists recorded earthquakes in a country.", {"country": "str: The name of the country.", "min_magnitude?": "float: Lowest magnitude included. Default is 4.0.", "year?": "int: Calendar year. Defaults to the current year."}]
  getMineralHardness: ["Returns the Mohs hardness of a mineral.", {"mineral": "str: The name of the mineral."}]
  getLastEruption: ["Returns the date of a volcano's latest eruption.", {"volcano": "str: The name of the volcano."}]
  getRiverDischarge: ["Returns the current flow of a river at a gauge.", {"river": "str: The name of the river.", "location": "str: The gauge site in the format \"City, State\", e.g. \"Austin, TX\"."}]
cases:
  - {kind: command, say: "List the earthquakes of magnitude 5.5 or more that struck Peru in 2019.", calls: [{searchEarthquakes: {country: "Peru", min_magnitude: 5.5, year: 2019}}]}
  - {kind: command, say: "Where does fluorite rank on the Mohs scale?", calls: [{getMineralHardness: {mineral: "fluorite"}}]}
  - {kind: command, say: "When did Cotopaxi last erupt?", calls: [{getLastEruption: {volcano: "Cotopaxi"}}]}
  - {kind: command, say: "What is the current flow of the Missouri River at Omaha, Nebraska?", calls: [{getRiverDischarge: {river: ["Missouri River", "Missouri"], location: ["Omaha, NE", "Omaha, Nebraska"]}}]}
  - {kind: other_object, say: "How tall is Cotopaxi?"}
  - {kind: other_object, say: "What is the chemical formula of fluorite?"}
  - {kind: other_object, say: "Which fish species live in the Missouri River near Omaha, Nebraska?"}
---
tools:
  heat_required: ["Calculates the energy needed to warm a substance without a change of phase.", {"mass": "float: Mass in kilograms.", "start_temp": "float: Initial temperature in Celsius.", "end_temp": "float: Final temperature in Celsius.", "specific_heat?": "float: Specific heat in J/(kg K). Default is 4186, for water."}]
cases:
  - {kind: command, say: "How much energy is needed to heat 3 kg of water from 18 to 75 degrees Celsius?", calls: [{heat_required: {mass: 3, start_temp: 18, end_temp: 75}}]}
  - {kind: command, say: "Find the heat that takes a 0.4 kg block with a specific heat of 385 J/(kg K) from 22 to 140 degrees Celsius.", calls: [{heat_required: {mass: 0.4, start_temp: 22, end_temp: 140, specific_heat: 385}}]}
  - {kind: command, say: "Calculate the energy to bring 12 kg of liquid water from its freezing point to 40 degrees Celsius.", calls: [{heat_required: {mass: 12, start_temp: 0, end_temp: 40}}]}
  - {kind: command, say: "A tank holding 150 kg of water must reach 60 degrees Celsius, starting at 10. How many joules does that take?", calls: [{heat_required: {mass: 150, start_temp: 10, end_temp: 60}}]}
  - {kind: other_object, say: "By how much does a 3 kg steel rod lengthen when heated from 18 to 75 degrees Celsius?"}
  - {kind: other_object, say: "What is the viscosity of water at 40 degrees Celsius?"}
  - {kind: unrelated, say: "What does the third law of thermodynamics state?"}
---
tools:
  decay.remaining_mass: ["Computes how much of a radioactive sample remains after some time.", {"mass": "float: Initial mass in grams.", "half_life": "float: Half-life in years.", "elapsed": "float: Time passed in years."}]
  isotope.decay_mode: ["Returns the principal decay mode of an isotope.", {"element": "str: The full name of the element.", "mass_number": "int: The number of protons and neutrons."}]
cases:
  - {kind: command, say: "How much of a 64 gram sample with a half-life of 12.3 years is left after 40 years?", calls: [{decay.remaining_mass: {mass: 64, half_life: 12.3, elapsed: 40}}]}
  - {kind: command, say: "After one century, what remains of 5 grams of an isotope whose half-life is 29 years?", calls: [{decay.remaining_mass: {mass: 5, half_life: 29, elapsed: 100}}]}
  - {kind: command, say: "By which mode does potassium-40 decay?", calls: [{isotope.decay_mode: {element: "potassium", mass_number: 40}}]}
  - {kind: command, say: "Please tell me the principal decay mode of the carbon isotope with mass number 11.", calls: [{isotope.decay_mode: {element: "carbon", mass_number: 11}}]}
  - {kind: other_object, say: "What is the natural abundance of potassium-40?"}
  - {kind: other_object, say: "What does it cost to store a 64 gram radioactive sample for 40 years?"}
  - {kind: unrelated, say: "Who invented the cloud chamber?"}
