tools:
  geometry.calculate_cone_volume: ["Calculates the volume of a right circular cone from the radius of its base and its perpendicular height, and returns the result in cubic centimetres.", {radius: "float: The radius of the circular base, in centimetres.", height: "float: The perpendicular distance from the base to the apex, in centimetres."}]
  geometry.polygon_interior_angle: ["Computes the size, in degrees, of each interior angle of a regular polygon that has the specified number of sides.", {sides: "int: The number of sides of the regular polygon. Must be three or greater."}]
  physics.compute_kinetic_energy: ["Computes the translational kinetic energy, in joules, of a body of known mass that is moving at a constant speed.", {mass: "float: The mass of the body, in kilograms.", speed: "float: The speed of the body, in metres per second."}]
  calculate_pendulum_period: ["Calculates the period of oscillation, in seconds, of an ideal simple pendulum under the small-angle approximation.", {length: "float: The length of the pendulum, in metres.", "gravity?": "float: The gravitational acceleration in metres per second squared. Defaults to that of the Earth."}]
  history.get_treaty_signing_date: ["Retrieves the calendar date on which a named historical treaty was signed. Only the date is returned.", {treaty_name: "str: The commonly used name of the treaty."}]
  history.get_reigning_monarch: ["Returns the name of the monarch who reigned over the specified country or kingdom during the specified year.", {country: "str: The name of the country or kingdom.", year: "int: The year of interest, in the Common Era."}]
  law.get_limitation_period: ["Retrieves the number of years within which a civil claim of the given category must be filed in the given state of the United States.", {state: "str: The full name of the state.", claim_type: personal_injury|written_contract|defamation|property_damage}]
  getPatentExpiryDate: ["Looks up a granted patent by its publication number and returns the date on which its legal protection expires.", {patentNumber: "str: The publication number of the patent, including its country prefix."}]
  sports.get_league_top_scorer: ["Returns the name and goal tally of the player who scored the most goals in a football league during a given season.", {league: "str: The name of the football league.", season_start_year: "int: The calendar year in which the season began."}]
  travel.check_visa_requirement: ["Determines whether the holder of a passport from one country requires a visa in order to enter another country, and returns either required or not required.", {passport_country: "str: The name of the country that issued the passport.", destination_country: "str: The name of the country to be visited.", "purpose?": tourism|business|study}]
  travel.get_flight_duration: ["Provides the typical scheduled duration, in minutes, of a non-stop commercial flight between two cities.", {origin: "str: The city of departure.", destination: "str: The city of arrival."}]
  biology.get_gestation_period: ["Retrieves the average length of pregnancy, in days, for the specified species of mammal.", {species: "str: The common or scientific name of the species."}]
cases:
  - {kind: lookup, say: "What is the volume of a cone whose base has a radius of 4 centimetres and whose height is 9 centimetres?", calls: [{geometry.calculate_cone_volume: {radius: 4, height: 9}}]}
  - {kind: lookup, say: "A conical vessel is 15 centimetres deep and has a radius of 6.5 centimetres at its rim. Please determine how much it can hold.", calls: [{geometry.calculate_cone_volume: {radius: 6.5, height: 15}}]}
  - {kind: lookup, say: "Please calculate the interior angle of a regular polygon with 14 sides.", calls: [{geometry.polygon_interior_angle: {sides: 14}}]}
  - {kind: lookup, say: "How many degrees are there inside each corner of a regular octagon?", calls: [{geometry.polygon_interior_angle: {sides: 8}}]}
  - {kind: lookup, say: "Determine the kinetic energy of a vehicle of 1200 kilograms that is travelling at 25 metres per second.", calls: [{physics.compute_kinetic_energy: {mass: 1200, speed: 25}}]}
  - {kind: unit, say: "How much energy does a ball of 450 grams possess by virtue of its motion at 20 metres per second?", calls: [{physics.compute_kinetic_energy: {mass: 0.45, speed: 20}}], written: 'physics.compute_kinetic_energy(mass=convert(450, "gram", "kilogram"), speed=20)'}
  - {kind: lookup, say: "How long does a simple pendulum 2.5 metres in length take to complete one full oscillation?", calls: [{calculate_pendulum_period: {length: 2.5}}]}
  - {kind: lookup, say: "Kindly find the period of a pendulum of 0.8 metres where the gravitational acceleration is 1.62 metres per second squared.", calls: [{calculate_pendulum_period: {length: 0.8, gravity: 1.62}}]}
  - {kind: lookup, say: "On what date was the Treaty of Tordesillas signed?", calls: [{history.get_treaty_signing_date: {treaty_name: [Treaty of Tordesillas, the Treaty of Tordesillas, Tordesillas]}}]}
  - {kind: lookup, say: "I should like to know when the parties put their names to the Treaty of Waitangi.", calls: [{history.get_treaty_signing_date: {treaty_name: [Treaty of Waitangi, the Treaty of Waitangi, Waitangi]}}]}
  - {kind: lookup, say: "Who occupied the throne of Sweden in the year 1700?", calls: [{history.get_reigning_monarch: {country: Sweden, year: 1700}}]}
  - {kind: lookup, say: "Could you identify the sovereign who ruled Portugal in 1510?", calls: [{history.get_reigning_monarch: {country: Portugal, year: 1510}}]}
  - {kind: lookup, say: "What is the statute of limitations for a personal injury claim in Oregon?", calls: [{law.get_limitation_period: {state: Oregon, claim_type: personal_injury}}]}
  - {kind: lookup, say: "Within how many years must a person bring an action for libel in the state of Ohio?", calls: [{law.get_limitation_period: {state: Ohio, claim_type: defamation}}]}
  - {kind: lookup, say: "Please provide the expiry date of patent US9184302.", calls: [{getPatentExpiryDate: {patentNumber: US9184302}}]}
  - {kind: lookup, say: "Until when does the invention described in EP2750114 remain legally protected?", calls: [{getPatentExpiryDate: {patentNumber: EP2750114}}]}
  - {kind: lookup, say: "Who was the leading goalscorer of the Bundesliga in the season that began in 2014?", calls: [{sports.get_league_top_scorer: {league: [Bundesliga, the Bundesliga], season_start_year: 2014}}]}
  - {kind: lookup, say: "Which player found the net most often in Serie A during the 2006-2007 season?", calls: [{sports.get_league_top_scorer: {league: Serie A, season_start_year: 2006}}]}
  - {kind: lookup, say: "Does a citizen of Brazil require a visa in order to visit Japan as a tourist?", calls: [{travel.check_visa_requirement: {passport_country: Brazil, destination_country: Japan, purpose: tourism}}]}
  - {kind: lookup, say: "I hold a passport issued by Kenya and wish to establish whether I may enter Malaysia without a visa.", calls: [{travel.check_visa_requirement: {passport_country: Kenya, destination_country: Malaysia}}]}
  - {kind: lookup, say: "What is the usual duration of a direct flight from Lisbon to Toronto?", calls: [{travel.get_flight_duration: {origin: Lisbon, destination: Toronto}}]}
  - {kind: lookup, say: "How much time should I expect to spend in the air when travelling non-stop to Singapore from Helsinki?", calls: [{travel.get_flight_duration: {origin: Helsinki, destination: Singapore}}]}
  - {kind: lookup, say: "Please state the average gestation period of the giraffe.", calls: [{biology.get_gestation_period: {species: [giraffe, the giraffe, Giraffa camelopardalis]}}]}
  - {kind: lookup, say: "For how many days does a female red fox carry her young before giving birth?", calls: [{biology.get_gestation_period: {species: [red fox, Vulpes vulpes]}}]}
  - {kind: lookup, say: "For a veterinary report, I require the typical length of pregnancy in Ovis aries.", calls: [{biology.get_gestation_period: {species: [Ovis aries, sheep]}}]}
  - {kind: other_object, say: "What is the total surface area of a cone with a radius of 5 centimetres and a height of 12 centimetres?"}
  - {kind: other_object, say: "Please determine the slant height of a cone that is 8 centimetres tall and has a base radius of 3 centimetres."}
  - {kind: other_object, say: "How many diagonals can be drawn in a regular polygon with 11 sides?"}
  - {kind: other_object, say: "Calculate the area of a regular hexagon whose sides each measure 7 centimetres."}
  - {kind: other_object, say: "What is the momentum of a body of 80 kilograms that is moving at 6 metres per second?"}
  - {kind: other_object, say: "Determine the gravitational potential energy of a crate of 30 kilograms that is held 12 metres above the ground."}
  - {kind: other_object, say: "What is the tension in the string of a pendulum 1.5 metres long when its bob of 2 kilograms hangs at rest?"}
  - {kind: other_object, say: "To what height does the bob of a pendulum 3 metres in length rise when it is displaced by 10 degrees?"}
  - {kind: other_object, say: "Which territories changed hands under the Treaty of Utrecht?"}
  - {kind: other_object, say: "Please list the names of the delegates who signed the Treaty of Ghent."}
  - {kind: other_object, say: "What was the population of the Kingdom of Denmark in the year 1660?"}
  - {kind: other_object, say: "Could you tell me where King Henry IV of France is buried?"}
  - {kind: other_object, say: "What is the average amount of damages awarded for a personal injury claim in Nevada?"}
  - {kind: other_object, say: "How much is the court fee for filing a defamation suit in Vermont?"}
  - {kind: other_object, say: "Who is named as the inventor on patent US8421907?"}
  - {kind: other_object, say: "Please provide a summary of the claims made in patent EP3019455."}
  - {kind: other_object, say: "Which club was relegated in last place from La Liga in the season that began in 2011?"}
  - {kind: other_object, say: "Which player received the most yellow cards in the Premier League during the 2018-2019 season?"}
  - {kind: other_object, say: "Which vaccinations are recommended for a citizen of Canada who is travelling to Ghana?"}
  - {kind: other_object, say: "How many weeks does the embassy of India take to process a business visa for a citizen of Norway?"}
  - {kind: other_object, say: "What is the typical price of an economy ticket on a direct flight from Madrid to Lima?"}
  - {kind: other_object, say: "Which airlines operate non-stop services between Vienna and Bangkok?"}
  - {kind: other_object, say: "What is the average life expectancy of the African elephant in the wild?"}
  - {kind: other_object, say: "How many cubs does a brown bear usually bear in a single litter?"}
  - {kind: other_object, say: "Please state the average weight of a blue whale calf at birth."}
