"""Qt faces of the application's services. They hold all state, so a view can be thrown away and rebuilt."""
