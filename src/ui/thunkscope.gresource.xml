<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/thunkscope/Thunkscope">
    <file>style.css</file>
    <file>shell/tks-document.ui</file>
    <file>shell/tks-record-dialog.ui</file>
    <file>shell/tks-output-pane.ui</file>
    <file>shell/tks-welcome.ui</file>
    <file>shell/tks-window.ui</file>
    <file>pages/compare/tks-compare-page.ui</file>
    <file>pages/compare/tks-compare-side.ui</file>
    <file>pages/heap/tks-heap-page.ui</file>
    <file>pages/overview/tks-overview-page.ui</file>
    <file>pages/snapshot/tks-capture-dialog.ui</file>
    <file>pages/snapshot/tks-census-page.ui</file>
    <file>pages/snapshot/tks-dominators-page.ui</file>
    <file>pages/snapshot/tks-growth-page.ui</file>
    <file>pages/snapshot/tks-inspector-page.ui</file>
    <file>pages/snapshot/tks-retainers-page.ui</file>
    <file>source/tks-source-pane.ui</file>
    <file>tree/tks-sandwich-view.ui</file>
    <file>tree/tks-tree-explorer.ui</file>
    <file>pages/events/tks-events-page.ui</file>
    <file>pages/runtime/tks-runtime-page.ui</file>
    <file>shell/tks-feed-bar.ui</file>
    <file>shell/tks-verdict-bar.ui</file>
    <file compressed="true">example/shop.eventlog</file>
    <file compressed="true">example/shop-fixed.eventlog</file>
    <file compressed="true">example/Main.hs</file>
    <file compressed="true">example/Order.hs</file>
    <file compressed="true">example/Report.hs</file>
    <file compressed="true">C/compare.page</file>
    <file compressed="true">C/damaged.page</file>
    <file compressed="true">C/events.page</file>
    <file compressed="true">C/index.page</file>
    <file compressed="true">C/leak.page</file>
    <file compressed="true">C/live.page</file>
    <file compressed="true">C/overview.page</file>
    <file compressed="true">C/pause.page</file>
    <file compressed="true">C/record.page</file>
    <file compressed="true">C/retainers.page</file>
    <file compressed="true">C/share.page</file>
    <file compressed="true">C/slow.page</file>
    <file>icons/scalable/apps/io.github.thunkscope.Thunkscope.svg</file>
    <file>icons/scalable/actions/tks-census-symbolic.svg</file>
    <file>icons/scalable/actions/tks-dominators-symbolic.svg</file>
    <file>icons/scalable/actions/tks-inspector-symbolic.svg</file>
    <file>icons/scalable/actions/tks-retainers-symbolic.svg</file>
    <file>icons/scalable/actions/tks-compare-symbolic.svg</file>
    <file>icons/scalable/actions/tks-details-symbolic.svg</file>
    <file>icons/scalable/actions/tks-filter-symbolic.svg</file>
    <file>icons/scalable/actions/tks-heap-symbolic.svg</file>
    <file>icons/scalable/actions/tks-options-symbolic.svg</file>
    <file>icons/scalable/actions/tks-overview-symbolic.svg</file>
    <file>icons/scalable/actions/tks-time-symbolic.svg</file>
    <file>icons/scalable/actions/tks-events-symbolic.svg</file>
    <file>icons/scalable/actions/tks-runtime-symbolic.svg</file>
  </gresource>
</gresources>
