package awkward.other;

public class Date {}
