"""From a reading to evidence about places: a module for each layout, and the sight that weighs them alike."""
