tools:
  loan_monthly_payment: ["Calculates the fixed monthly payment of an amortizing loan.", {"principal": "float: Amount borrowed in dollars.", "annual_rate": "float: Yearly interest as a decimal, e.g. 0.05 for 5%.", "years": "int: Term in years.", "balloon?": "float: Lump sum due at the end. Default is 0."}]
cases:
  - {kind: command, say: "What is the monthly payment on a loan of $28,000 at 6.4% over 5 years?", calls: [{loan_monthly_payment: {principal: 28000, annual_rate: 0.064, years: 5}}]}
  - {kind: command, say: "Calculate the monthly installment of an interest-free loan of $3,600 repaid over two years.", calls: [{loan_monthly_payment: {principal: 3600, annual_rate: 0, years: 2}}]}
  - {kind: command, say: "I am borrowing $90,000 for 7 years at 5.25% with a final balloon of $15,000. What will I pay each month?", calls: [{loan_monthly_payment: {principal: 90000, annual_rate: 0.0525, years: 7, balloon: 15000}}]}
  - {kind: command, say: "Please find the monthly cost of a 25-year mortgage of 1.2 million dollars at 4 percent.", calls: [{loan_monthly_payment: {principal: 1200000, annual_rate: 0.04, years: 25}}]}
  - {kind: other_object, say: "What credit score do I need to borrow $28,000 at 6.4% over 5 years?"}
  - {kind: other_object, say: "Which banks offer a 25-year mortgage at 4 percent?"}
  - {kind: unrelated, say: "What is the origin of the word mortgage?"}
---
tools:
  fx.convert: ["Converts an amount between currencies at the current rate.", {"amount": "float: The sum to convert.", "source": "str: ISO 4217 code of the original currency.", "target": "str: ISO 4217 code of the desired currency."}]
  fx.historicalRate: ["Returns the exchange rate on a past date.", {"base": "str: ISO code of the base currency.", "quote": "str: ISO code of the quote currency.", "date": "str: The date in MM/DD/YYYY format."}]
cases:
  - {kind: command, say: "How much are 740 Swiss francs in Japanese yen?", calls: [{fx.convert: {amount: 740, source: "CHF", target: "JPY"}}]}
  - {kind: command, say: "Please convert 59.90 euros into Canadian dollars.", calls: [{fx.convert: {amount: 59.9, source: "EUR", target: "CAD"}}]}
  - {kind: command, say: "What was the rate from GBP to NOK on June 4, 2021?", calls: [{fx.historicalRate: {base: "GBP", quote: "NOK", date: "06/04/2021"}}]}
  - {kind: command, say: "Retrieve the US dollar to Mexican peso rate for 23 November 2018.", calls: [{fx.historicalRate: {base: "USD", quote: "MXN", date: "11/23/2018"}}]}
  - {kind: other_object, say: "How many Swiss francs were in circulation on June 4, 2021?"}
  - {kind: other_object, say: "What fee does my bank charge for wiring 740 euros to Canada?"}
  - {kind: unrelated, say: "Whose portrait appears on Canadian coins?"}
---
tools:
  netPresentValue: ["Discounts a series of yearly cash flows to their net present value.", {"cash_flows": "float[]: Cash flows for year one onward, in dollars.", "discount_percent": "float: Discount rate in percent, e.g. 7 for 7%.", "outlay?": "float: Initial investment as a positive number. Default is 0."}]
cases:
  - {kind: command, say: "Find the net present value of yearly flows of 1200, 1800 and 2500 dollars at 9%.", calls: [{netPresentValue: {cash_flows: [[1200, 1800, 2500]], discount_percent: 9}}]}
  - {kind: command, say: "A project costs $10,000 up front and returns $4,000, $4,500 and $5,200. What is its NPV at 6.5%?", calls: [{netPresentValue: {cash_flows: [[4000, 4500, 5200]], discount_percent: 6.5, outlay: 10000}}]}
  - {kind: command, say: "What are three annual payments of $700 worth today at a discount rate of 4 percent?", calls: [{netPresentValue: {cash_flows: [[700, 700, 700]], discount_percent: 4}}]}
  - {kind: command, say: "Using an 11% discount rate, compute the NPV of the cash flows -300, 950 and 1400.", calls: [{netPresentValue: {cash_flows: [[-300, 950, 1400]], discount_percent: 11}}]}
  - {kind: other_object, say: "How much income tax is due on yearly profits of 1200, 1800 and 2500 dollars?"}
  - {kind: other_object, say: "What is the standard deviation of the cash flows 400, 950 and 1400?"}
  - {kind: unrelated, say: "What does a chief financial officer do?"}
---
tools:
  get_closing_prices: ["Retrieves the recent daily closing prices of a stock.", {"ticker": "str: The exchange symbol.", "days?": "int: Number of trading days. Default is 5."}]
  get_dividend_history: ["Lists the dividends that a company has paid.", {"ticker": "str: The exchange symbol.", "since_year?": "int: First year included. Default is 2020."}]
  get_earnings_date: ["Returns the date of a company's next earnings report.", {"ticker": "str: The exchange symbol."}]
cases:
  - {kind: command, say: "Show the closing prices of CAT for the last 30 trading days.", calls: [{get_closing_prices: {ticker: "CAT", days: 30}}]}
  - {kind: command, say: "Which dividends has PEP paid since 2014?", calls: [{get_dividend_history: {ticker: "PEP", since_year: 2014}}]}
  - {kind: command, say: "When will NKE next report its earnings?", calls: [{get_earnings_date: {ticker: "NKE"}}]}
  - {kind: command, say: "Please retrieve the dividend history of MMM.", calls: [{get_dividend_history: {ticker: "MMM"}}]}
  - {kind: other_object, say: "How many employees has PEP hired since 2014?"}
  - {kind: other_object, say: "Who sits on the board of directors of NKE?"}
  - {kind: unrelated, say: "Why is a rising market called a bull market?"}
---
tools:
  lookup_sales_tax: ["Returns the combined sales tax on a purchase in a US city.", {"amount": "float: Price before tax in dollars.", "location": "str: The place in the format \"City, State\", e.g. \"Reno, NV\".", "category?": "general|groceries|clothing: Type of goods. Default is general."}]
cases:
  - {kind: command, say: "How much sales tax is due on a $480 purchase in Tulsa, Oklahoma?", calls: [{lookup_sales_tax: {amount: 480, location: ["Tulsa, OK", "Tulsa, Oklahoma"]}}]}
  - {kind: command, say: "Calculate the sales tax on $135 of clothing bought in Albany, NY.", calls: [{lookup_sales_tax: {amount: 135, location: "Albany, NY", category: "clothing"}}]}
  - {kind: command, say: "I spent $62.40 before tax on groceries in Boise, Idaho. What is the sales tax?", calls: [{lookup_sales_tax: {amount: 62.4, location: ["Boise, ID", "Boise, Idaho"], category: "groceries"}}]}
  - {kind: command, say: "What sales tax would a store in Tacoma, WA add to a price of $1,999?", calls: [{lookup_sales_tax: {amount: 1999, location: "Tacoma, WA"}}]}
  - {kind: other_object, say: "What is the property tax on a $480,000 house in Tulsa, Oklahoma?"}
  - {kind: other_object, say: "How much does it cost to ship $135 of clothing to Albany, NY?"}
  - {kind: unrelated, say: "Which amendment introduced the federal income tax?"}
---
tools:
  break_even_units: ["Calculates how many units must be sold to cover all costs.", {"fixed_costs": "float: Total fixed costs in dollars.", "price": "float: Selling price per unit.", "unit_cost": "float: Variable cost per unit."}]
  straight_line_depreciation: ["Calculates the yearly depreciation of an asset.", {"cost": "float: Purchase price in dollars.", "life": "int: Useful life in years.", "salvage?": "float: Value at the end of its life. Default is 0."}]
cases:
  - {kind: command, say: "With fixed costs of $18,000, how many lamps must I sell at $65 to break even if each costs $29 to make?", calls: [{break_even_units: {fixed_costs: 18000, price: 65, unit_cost: 29}}]}
  - {kind: command, say: "An e-book sells for $12 and costs nothing per copy. How many sales cover fixed costs of $2,400?", calls: [{break_even_units: {fixed_costs: 2400, price: 12, unit_cost: 0}}]}
  - {kind: command, say: "What is the yearly depreciation of a $42,000 van with a life of 8 years and a salvage value of $6,000?", calls: [{straight_line_depreciation: {cost: 42000, life: 8, salvage: 6000}}]}
  - {kind: command, say: "Please depreciate a $9,500 oven evenly over a decade.", calls: [{straight_line_depreciation: {cost: 9500, life: 10}}]}
  - {kind: other_object, say: "What is the insurance premium for a $42,000 van that is 8 years old?"}
  - {kind: other_object, say: "How many customers in my town would buy a lamp priced at $65?"}
  - {kind: unrelated, say: "Who invented double-entry bookkeeping?"}
---
tools:
  inflation.adjust: ["Expresses a past sum of US dollars in the purchasing power of another year.", {"amount": "float: The original sum.", "from_year": "int: The year of the original sum.", "to_year?": "int: The target year. Defaults to the latest year with data."}]
cases:
  - {kind: command, say: "What would $250 from 1974 be worth in 2010?", calls: [{inflation.adjust: {amount: 250, from_year: 1974, to_year: 2010}}]}
  - {kind: command, say: "Adjust a 1988 salary of $31,000 for inflation.", calls: [{inflation.adjust: {amount: 31000, from_year: 1988}}]}
  - {kind: command, say: "In 1955 dollars, how much is $900 from 2020?", calls: [{inflation.adjust: {amount: 900, from_year: 2020, to_year: 1955}}]}
  - {kind: command, say: "Express fifty cents from 1932 in the dollars of 1999.", calls: [{inflation.adjust: {amount: 0.5, from_year: 1932, to_year: 1999}}]}
  - {kind: other_object, say: "What would $250 invested in gold in 1974 have been worth in 2010?"}
  - {kind: other_object, say: "What was the unemployment rate between 1988 and 1999?"}
  - {kind: unrelated, say: "What caused the hyperinflation of the Weimar Republic?"}
---
tools:
  bond_price: ["Prices a fixed-coupon bond.", {"coupon": "float: Annual coupon rate as a decimal.", "market_yield": "float: Yield to maturity as a decimal.", "years": "int: Years to maturity.", "face?": "float: Face value in dollars. Default is 1000."}]
  savings_future_value: ["Projects the balance of a deposit under compound interest.", {"deposit": "float: Initial sum in dollars.", "rate_percent": "float: Annual rate in percent.", "years": "int: Number of years.", "compounding?": "yearly|quarterly|monthly: How often interest is added. Default is yearly."}]
cases:
  - {kind: command, say: "Price a 12-year bond with a 4.5% coupon when the market yield is 5.2%.", calls: [{bond_price: {coupon: 0.045, market_yield: 0.052, years: 12}}]}
  - {kind: command, say: "What is the price of a zero-coupon bond with a face value of $5,000, due in 6 years and yielding 3%?", calls: [{bond_price: {coupon: 0, market_yield: 0.03, years: 6, face: 5000}}]}
  - {kind: command, say: "What will $8,200 grow to in 15 years at 3.1% compounded quarterly?", calls: [{savings_future_value: {deposit: 8200, rate_percent: 3.1, years: 15, compounding: "quarterly"}}]}
  - {kind: command, say: "Please project the balance of a $600 deposit after four years at 2 percent.", calls: [{savings_future_value: {deposit: 600, rate_percent: 2, years: 4}}]}
  - {kind: other_object, say: "What credit rating does a 12-year bond with a 4.5% coupon have?"}
  - {kind: other_object, say: "What penalty applies if I withdraw my $8,200 deposit after 2 years?"}
  - {kind: unrelated, say: "When was the Bank of England founded?"}
---
tools:
  splitBill: ["Divides a restaurant bill evenly and returns each person's share.", {"total": "float: The bill in dollars before the tip.", "people": "int: The number of payers.", "tip_percent?": "float: Tip in percent. Default is 15."}]
cases:
  - {kind: command, say: "Divide a bill of $184.50 among six people with a 20% tip.", calls: [{splitBill: {total: 184.5, people: 6, tip_percent: 20}}]}
  - {kind: command, say: "Three friends and I owe $96 for dinner. What is each person's share?", calls: [{splitBill: {total: 96, people: 4}}]}
  - {kind: command, say: "Please split $57 between two diners, leaving no tip.", calls: [{splitBill: {total: 57, people: 2, tip_percent: 0}}]}
  - {kind: command, say: "What does each of 11 guests pay on a $640 check with an 18 percent gratuity?", calls: [{splitBill: {total: 640, people: 11, tip_percent: 18}}]}
  - {kind: other_object, say: "Which restaurant can serve six people for $180?"}
  - {kind: other_object, say: "How many pizzas should I order for 11 guests?"}
  - {kind: unrelated, say: "Is tipping customary in South Korea?"}
---
tools:
  bank.findBranches: ["Finds bank branches in a city.", {"location": "str: The place in the format \"City, State\", e.g. \"Salem, OR\".", "services?": "str[]: Services the branch must offer. Default is none."}]
  bank.getBalance: ["Returns the current balance of an account.", {"account_id": "str: The account identifier."}]
  bank.getStatement: ["Lists an account's transactions in a period.", {"account_id": "str: The account identifier.", "start": "str: First day, as MM/DD/YYYY.", "end": "str: Last day, as MM/DD/YYYY."}]
  bank.validateRouting: ["Checks whether a routing number is valid.", {"number": "str: The nine-digit routing number."}]
cases:
  - {kind: command, say: "Find branches in Dayton, OH that offer notary and coin counting services.", calls: [{bank.findBranches: {location: "Dayton, OH", services: [["notary", "coin counting"]]}}]}
  - {kind: command, say: "How much money is currently in account CK-5521?", calls: [{bank.getBalance: {account_id: "CK-5521"}}]}
  - {kind: command, say: "List the transactions of account SV-908 from January 5, 2026 to February 20, 2026.", calls: [{bank.getStatement: {account_id: "SV-908", start: "01/05/2026", end: "02/20/2026"}}]}
  - {kind: command, say: "Is 123456780 a valid routing number?", calls: [{bank.validateRouting: {number: "123456780"}}]}
  - {kind: other_object, say: "Who is the named beneficiary of account CK-5521?"}
  - {kind: other_object, say: "What is the average salary of a bank teller in Dayton, OH?"}
  - {kind: unrelated, say: "How does fractional reserve banking work?"}
