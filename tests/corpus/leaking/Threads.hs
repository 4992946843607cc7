-- Each request leaves a thread that waits for a shutdown.
-- Cause: STACK|TSO
import Control.Concurrent
import Control.Monad
import Work

main :: IO ()
main = do
  shutdown <- newEmptyMVar
  forM_ [1 .. 20000] $ \i -> work 250 i `seq` forkIO (readMVar shutdown) >> yield
  putMVar shutdown ()
