summary: Every widget leaks
harm: leak
affected: ">=2.20.3 <2.28.3"
trigger: A program makes a widget.
cause: The widget is never freed.
workaround: Make one widget, and keep it.
sources: [https://example.org/fix]
reported: false
signatures:
  - match: out of widgets
    confidence: likely
ranks:
  all: {outcome: error, code: leak}
