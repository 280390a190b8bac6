"""Markup as sites write it. What says SECRET must stay in the page, and each SEEN must reach the model."""

import re

CHECKOUT = """<style>body { overflow-x: hidden }</style>
<form id="pay"><h2>Checkout</h2><input name="user[name]" placeholder="Full name">
  <label>Secretary <input name="helper"></label> <label>Born <input name="born" placeholder="DD/MM/YYYY"></label>
  <label>Number <input name="card-number"></label> <label>Yours <input name="a" placeholder="Card number"></label>
  <label>Saved <select name="saved"><option value="">-<option value="4111111111111111">Visa 1111
    <optgroup label="a" data-private><option>SECRET-group</optgroup>
    <optgroup label="b" hidden><option>SECRET-old</optgroup>
  </select></label>
  <label><input type="radio" name="other" value="5555555555554444">Mastercard</label>
  <label><input type="radio" name="other" value="cash">Cash</label>
  <span id="draft" contenteditable>SECRET-draft</span><input name="note" aria-labelledby="draft">
</form>
<form style="position: fixed; inset: 0 0 0 auto; transform: translateX(100%)">SECRET-drawer <input name="SECRET"></form>
<div style="position: absolute; left: 9999px">SECRET-right</div>
<div style="width: 99px; overflow: hidden; display: flex">
  <p style="flex: 0 0 99px">SEEN-slide<p style="flex: 0 0 99px">SECRET-slide</div>
<div style="height: 20px; overflow: hidden"><div style="height: 30px"></div>SECRET-folded
  <p style="position: fixed; top: 0">SEEN-fixed</p><p style="position: absolute">SEEN-menu</p></div>
<div style="overflow: hidden">
  <div style="height: 20px; overflow: auto"><p style="margin-top: 900px">SEEN-scrolled</div></div>
<div dir="rtl" style="width: 99px; overflow: auto"><p style="width: 99px; margin-right: 3000px">SEEN-rtl</div>
<p style="transform: scaleY(0)">SECRET-flat<p style="clip-path: inset(50%)">SECRET-path
<p style="opacity: .01">SECRET-faint
<p style="position: absolute; clip: rect(0 0 0 0)">SECRET-clip<p style="filter: blur(6px)">SECRET-blur
<p style="-webkit-text-fill-color: transparent">SECRET-fill<p style="color: oklch(0 0 0 / 0)">SECRET-colour
<p style="display: flex"><span>4111</span> <span>1111</span> <span>1111</span> <span>1111</span></p>
<p>Valid to 12/29 5555 5555 5555 4444, or 3782 - 822463 - 10005</p>
<p style="margin-top: 3000px">SEEN-below</p>"""
ANSWER = {"user[name]": "Ada", "saved": "Visa 1111", "other": "Mastercard"}


def assert_only_the_visible_left(request):
    sent = repr(request)
    leaked = re.findall(r"SECRET[-\w]*|4111|5555|3782", sent)
    missing = [text for text in re.findall(r"SEEN-\w+", CHECKOUT) if text not in sent]
    assert not (leaked or missing), (leaked, missing)
