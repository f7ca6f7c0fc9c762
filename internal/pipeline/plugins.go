package pipeline

import (
	"context"

	"clew/internal/explore/plugin"
)

// openPlugins lets the run's searches name the classes in the user's JARs.
func (r *run) openPlugins(ctx context.Context) (closePlugins func(), err error) {
	if len(r.Plugins) == 0 {
		return func() {}, nil
	}
	loader, err := plugin.Open(ctx, plugin.Options{Jars: r.Plugins, Timeout: r.PluginTimeout, JDK: r.jdk, Log: r.Log})
	if err != nil {
		return nil, err
	}
	r.loader, r.plugins = loader, loader.Jars
	return loader.Close, nil
}
