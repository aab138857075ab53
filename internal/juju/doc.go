// Package juju reads Juju's client store and speaks the controller's API, for Juju 2.9 to 4.0.
//
// [LoadStore] and [Store.Select] choose a [Target] as the juju command does, [Connect] logs in to it,
// and the methods of [Conn] make the calls. Every failure to connect wraps one of the package's
// Err values, so that a caller can decide whether to try again. The store is never written.
//
// Text from the controller is passed on as it came: callers clean it before showing it.
//
// A Conn is built in layers: a route is one way to a controller node, a socket is a websocket along
// it, and an rpcClient matches replies to requests on that socket.
package juju
