//! Runs jobs through a site's scheduler.
