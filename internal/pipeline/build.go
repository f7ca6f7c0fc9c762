package pipeline

import (
	"hash/crc32"
	"io"
	"os"
	"strconv"
	"sync"
	"time"
)

// buildID changes with each build of Clew, so that a mended one does not skip the classes that a faulty one did.
// If the program cannot read itself, no other run has the same id.
var buildID = sync.OnceValue(func() string {
	// A cryptographic hash would take a good part of a short run.
	hash := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	program, err := os.Executable()
	if err == nil {
		var file *os.File
		if file, err = os.Open(program); err == nil {
			defer file.Close()
			_, err = io.Copy(hash, file)
		}
	}
	if err != nil {
		return time.Now().String()
	}
	return strconv.FormatUint(uint64(hash.Sum32()), 16)
})
