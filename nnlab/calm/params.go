package calm

// Params are the fixed weights within a module, and the constants of the rules.
type Params struct {
	Up      float64 `default:"0.5" min:"0" max:"100" meaning:"the weight to a V node from its own R node"`
	Down    float64 `default:"-1.2" min:"-100" max:"0" meaning:"the weight to an R node from its own V node"`
	Cross   float64 `default:"-10" min:"-100" max:"0" meaning:"the weight to an R node from every other V node"`
	Flat    float64 `default:"-1" min:"-100" max:"0" meaning:"the weight to a V node from every other V node"`
	Low     float64 `default:"0.4" min:"0" max:"100" meaning:"the weight to the A node from each R node"`
	High    float64 `default:"-0.6" min:"-100" max:"0" meaning:"the weight to the A node from each V node"`
	AE      float64 `default:"1" min:"0" max:"100" meaning:"the weight to the E node from the A node"`
	Strange float64 `default:"0.1" min:"0" max:"100" meaning:"how much noise the E node sends to each R node"`

	Decay float64 `default:"0.05" min:"0" max:"1" meaning:"k: the share of its activation that a node loses in an iteration"`

	BaseRate    float64 `default:"0.0001" min:"0" max:"1" meaning:"d: the learning rate while the E node is silent"`
	ArousedRate float64 `default:"0.005" min:"0" max:"1" meaning:"what a fully active E node adds to the learning rate"`
	MaxWeight   float64 `default:"1" min:"0" max:"100" meaning:"K: the most that a weight can grow to"`
	Rivalry     float64 `default:"1" min:"0" max:"100" meaning:"L: how much a weight shrinks for the input that comes through the others"`
	StartWeight float64 `default:"0.6" min:"0" max:"100" meaning:"the weights of a new tract"`

	Iterations int `default:"100" min:"1" max:"100000" meaning:"how long a presentation lasts"`
}
