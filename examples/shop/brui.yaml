# Without `inference`, the embedded model answers. For another, name any OpenAI-compatible server:
#
# inference:
#   base_url: http://localhost:11434/v1
#   model: qwen3:8b

instructions: You are the assistant of a grocery shop. Keep your answers short.

examples:
  - text: Add tea and four apples
    calls:
      - { name: add_to_cart, arguments: { product: tea, quantity: 1 } }
      - { name: add_to_cart, arguments: { product: apples, quantity: 4 } }

# shop.py has the actions that run on the server. This one runs in the browser, in page/shop.js.
tools:
  - type: function
    function:
      name: show_aisle
      description: Show the products of one aisle on the page.
      parameters:
        type: object
        properties:
          aisle: { type: string, enum: [fruit, bakery, drinks, all] }
        required: [aisle]

actions:
  - name: show_aisle
    type: client
    label: show aisle
    message: "Now showing: {aisle}."

decisions:
  - tool: show_aisle
    actions: [show_aisle]
