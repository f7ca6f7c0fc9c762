package awkward.other;

public class ArrayList {}
