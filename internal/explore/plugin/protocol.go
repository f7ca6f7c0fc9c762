package plugin

// This file defines what Go and the host's Java must agree on. So does package search, with its modes and kinds of block.
//
// A request from Clew is one frame with a series of commands. A command that needs no reply waits for one that does, which
// batches the traffic. The host may then ask any number of questions, each of which Clew answers, and ends with messageDone or
// messageFailed. Clew may make another request before it answers, as when one plugin's options name a second plugin.

//go:generate go run clew/internal/platform/wire/javaconst java/Protocol.java clew.search protocol.go ../../../search/search.go ../../../search/target.go

// A command is one part of a request. After the first two, each is followed by the id of the instance that it is for.
// Host.java dispatches them.
type command uint8

const (
	// commandAnswer starts a frame that is no request, but the answer to a question.
	commandAnswer command = iota
	// commandLoad gives the time limit of a callback, and the JARs.
	commandLoad
	// commandCreate makes an instance. The reply says whether it supports the mode, and gives its name.
	commandCreate
	// commandTarget copies a target into a slot.
	commandTarget
	// commandCoverage lists the blocks whose coverage has changed.
	commandCoverage
	// The rest call the plugin's methods of the same names. The replies to next and weigh are slots and weights.
	commandAdd
	commandSelect
	commandNext
	commandWeigh
	commandReset
	commandClose
)

// A message starts a frame from the host.
type message uint8

const (
	// messageDone holds the reply to the last command of a request.
	messageDone message = iota
	// messageFailed holds the id of the instance at fault, and what it did.
	messageFailed
	// messageAlive is a heartbeat during a long callback.
	messageAlive
	// messageQuestion holds the id of an instance, and a question about it.
	messageQuestion
)

// A question is what an instance in the host asks of Clew. questions.go answers them.
type question uint8

const (
	// questionOption asks for the value of an option.
	questionOption question = iota
	// questionDetail asks for a detail of a target, and questionConstraint for the text of one of its constraints.
	questionDetail
	questionConstraint
	// questionWeigh and questionReset call a heuristic that Clew made from the instance's options.
	questionWeigh
	questionReset
)

// A role says which base class a plugin extends.
type role uint8

const (
	roleStrategy role = iota
	roleHeuristic
)

// An option is the type that a plugin wants an option's value as.
type option uint8

const (
	optionInt option = iota
	optionLong
	optionDouble
	optionBool
	optionString
	optionHeuristics
)

// A detail is a list that belongs to a target and grows with its path, so that it is sent only if the plugin wants it.
type detail uint8

const (
	detailHistory detail = iota
	detailCoverageDepths
	detailStack
	detailCosts
)

const (
	detailCount = int(detailCosts) + 1
	// noID stands for no block, or no instance.
	noID = -1
)
