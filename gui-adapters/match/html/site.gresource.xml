<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/site">
    <!-- These are shared with the browser front-end. -->
    <file alias="board.css">web/page/board.css</file>
    <file alias="dom.js">web/page/common/dom.js</file>
    <file alias="drawing.js">web/page/common/drawing.js</file>
    <file alias="icon.svg">web/page/icon.svg</file>
    <file alias="layout.js">web/page/common/layout.js</file>
    <file alias="strip.js">web/page/common/strip.js</file>
    <file alias="style.css">web/page/style.css</file>

    <file alias="charts.js">match/html/page/charts.js</file>
    <file alias="entrant.js">match/html/page/entrant.js</file>
    <file alias="games.js">match/html/page/games.js</file>
    <file alias="index.html">match/html/page/index.html</file>
    <file alias="parts.js">match/html/page/parts.js</file>
    <file alias="place.js">match/html/page/place.js</file>
    <file alias="replay.js">match/html/page/replay.js</file>
    <file alias="site.css">match/html/page/site.css</file>
    <file alias="site.js">match/html/page/site.js</file>
    <file alias="standings.js">match/html/page/standings.js</file>
    <file alias="step.js">match/html/page/step.js</file>
  </gresource>
</gresources>
