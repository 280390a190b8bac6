"""Fills a form from a sentence.

brui run examples/contact_form.py "Fill the form for Alice at alice@example.com"
"""

from brui import Setup

config = {
    # What the model may ask for.
    "tools": [
        {
            "type": "function",
            "function": {
                "name": "fillContactForm",
                "description": "Fill in the contact form.",
                "parameters": {
                    "type": "object",
                    "properties": {
                        "fullName": {"type": "string", "description": "Full name"},
                        "email": {"type": "string", "description": "Email address"},
                    },
                    "required": ["fullName", "email"],
                },
            },
        }
    ],
    # What the application can do.
    "actions": [{"name": "fillFields", "args": ["fullName", "email"], "message": "Filled form for {fullName}."}],
    # How the two connect. Without an "inference" key, the embedded model does the asking.
    "decisions": [{"tool": "fillContactForm", "actions": ["fillFields"]}],
}

form = {}


def fill_fields(args):
    form.update(args)
    return {"success": True}


run = Setup(config, {"fillFields": fill_fields})

if __name__ == "__main__":
    print(run.sync("Fill the form for Alice at alice@example.com").content)
