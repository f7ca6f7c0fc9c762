// Package web knows as much of Spring MVC as the tests of a controller need.
package web
