defect: widget-leaks
tags: [widgets]
pytorch_cure: Set WIDGET=free before the import.
diagnoses: [cycle]
priority: 6
test: Count the widgets.
defaults:
  ranks: 3
  env: {WIDGET: stuck}
  alone: true
variants:
  fault:
    summary: The widget's cable is cut
    fixture: added-keys
    argument: stuck
    hang_after: 30
  fixed:
    summary: The widget is free
  script:
    summary: The same from Python
    command: python3 -c pass
    pytorch: ">=2.7"
    without_tags: [widgets]
  shared-gpu:
    summary: The same on one host
    fixture: added-transport
