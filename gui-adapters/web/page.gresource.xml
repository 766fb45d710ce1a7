<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>page/address.js</file>
    <file>page/api.js</file>
    <file>page/board.js</file>
    <file>page/controller.js</file>
    <file>page/dom.js</file>
    <file>page/drawing.js</file>
    <file>page/icon.svg</file>
    <file>page/index.html</file>
    <file>page/learn.js</file>
    <file>page/library.js</file>
    <file>page/main.js</file>
    <file>page/notices.js</file>
    <file>page/picks.js</file>
    <file>page/render.js</file>
    <file>page/restart.js</file>
    <file>page/review.css</file>
    <file>page/review.js</file>
    <file>page/setup.js</file>
    <file>page/state.js</file>
    <file>page/stray-clicks.js</file>
    <file>page/strip.js</file>
    <file>page/style.css</file>
    <file>page/wording.js</file>
  </gresource>
</gresources>
