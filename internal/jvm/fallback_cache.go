package jvm

import (
	"sync"

	"clew/internal/testcase/foreign"
)

// generationBytes is the size of each of the two generations of a replyCache.
const generationBytes = 16 << 20

// A replyCache finds replies by their requests. When the young generation is
// full it becomes the old one, and what was not used since the last time is dropped.
type replyCache struct {
	mutex      sync.RWMutex
	young, old map[string]*foreign.Reply
	bytes      int
}

func (c *replyCache) get(request []byte) *foreign.Reply {
	c.mutex.RLock()
	reply, young := c.young[string(request)]
	if !young {
		reply = c.old[string(request)]
	}
	c.mutex.RUnlock()
	if reply != nil && !young {
		c.put(reply)
	}
	return reply
}

func (c *replyCache) put(reply *foreign.Reply) {
	const replyBytes, objectBytes = 256, 160
	size := replyBytes + 2*len(reply.Call.Bytes)
	for i := range reply.Objects {
		size += objectBytes + 8*len(reply.Objects[i].Cells)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.bytes += size
	if c.young == nil || c.bytes > generationBytes {
		c.young, c.old, c.bytes = map[string]*foreign.Reply{}, c.young, size
	}
	c.young[string(reply.Call.Bytes)] = reply
}
