"""On a Mac, a second double-click starts no process: the system sends the running one a `reopen` event instead."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

DELIVERY_SECONDS = 0.2


def answer_reopen(reopen: Callable[[], object]) -> Any:
    """Call from the main thread, whose run loop the dashboard turns. Keep the result: Cocoa doesn't."""
    appkit, foundation = import_module("AppKit"), import_module("Foundation")

    class ReopenDelegate(foundation.NSObject):  # type: ignore[name-defined]
        def applicationShouldHandleReopen_hasVisibleWindows_(self, _app: Any, _visible: bool) -> bool:
            reopen()
            return False

    app, delegate = appkit.NSApplication.sharedApplication(), ReopenDelegate.alloc().init()
    app.setDelegate_(delegate)
    app.finishLaunching()  # which installs the handlers of the system's events

    def deliver(_timer: Any) -> None:
        """What `NSApplication.run` does, without keeping the thread."""
        waiting = appkit.NSEventMaskAny, foundation.NSDate.distantPast(), foundation.NSDefaultRunLoopMode, True
        while (event := app.nextEventMatchingMask_untilDate_inMode_dequeue_(*waiting)) is not None:
            app.sendEvent_(event)

    foundation.NSTimer.scheduledTimerWithTimeInterval_repeats_block_(DELIVERY_SECONDS, True, deliver)
    return delegate
