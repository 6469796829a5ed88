// All the player's tests, in one process so that they share a browser.
// Usage: tests/player/run tests.js YACV [-m slow]
require("./test_picture.js");
require("./test_controls.js");
require("./test_links.js");
require("./test_hosts.js");
