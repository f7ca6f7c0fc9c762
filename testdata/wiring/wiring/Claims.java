package wiring;

import java.util.List;

/** Needs an entity in a late state, from a query that returns itself and whose rows are generic. Its listener is optional. */
public class Claims {
    private final Query query;
    private final Runnable listener;

    public Claims(Query query, Runnable listener) {
        this.query = query;
        this.listener = listener;
    }

    public boolean mayClaim() {
        List<Parcel> parcels = query.where("insured").rows();
        if (listener != null) {
            listener.run();
        }
        return !parcels.isEmpty() && parcels.get(0).isDelivered();
    }
}
