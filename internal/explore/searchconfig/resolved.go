package searchconfig

// An Instance is one strategy or heuristic, with the options that were in effect. Run records store it.
type Instance struct {
	Location string `json:"location"`
	// Name is as the user gave it, and Implementation as it is registered.
	Name           string         `json:"name"`
	Implementation string         `json:"implementation"`
	Weight         float64        `json:"weight,omitzero"`
	Options        map[string]any `json:"options"`
}

// A Plugin is one JAR of Java strategies and heuristics. Run records store it.
type Plugin struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}
