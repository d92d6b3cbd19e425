package main

// Main lets the scripts run the program, as a process of its own.
var Main = main
